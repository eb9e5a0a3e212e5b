#include "engine/solver/proof_table.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace qubic {
namespace {

constexpr std::size_t kBucketSlots = 8;
constexpr std::size_t kFirstSlots = 1024;

}  // namespace

ProofTable::ProofTable(const Game& game, std::size_t max_bytes)
    : slots_(game, kFirstSlots),
      max_slots_(std::max(kFirstSlots, max_bytes / slots_.bytes_each() * 2 / 3)) {}

std::size_t ProofTable::first_slot(const Position& position) const {
  return (position.hash() >> 32) * (slots_.size() - kBucketSlots) >> 32;
}

std::optional<std::size_t> ProofTable::slot_of(const Position& position, Player attacker) const {
  const std::size_t first = first_slot(position);
  for (std::size_t slot = first; slot < first + kBucketSlots; ++slot) {
    const Findings held = slots_.findings(slot);
    if (held.work == 0) break;
    if (held.attacker == attacker && slots_.holds(slot, position)) return slot;
  }
  return std::nullopt;
}

std::optional<ProofTable::Entry> ProofTable::find(const Position& position, Player attacker) const {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> slot = slot_of(position, attacker);
  return slot ? std::optional(slots_.entry(*slot)) : std::nullopt;
}

std::optional<ProofTable::Findings> ProofTable::findings(const Position& position,
                                                         Player attacker) const {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> slot = slot_of(position, attacker);
  return slot ? std::optional(slots_.findings(*slot)) : std::nullopt;
}

std::optional<bool> ProofTable::attacker_wins(const Position& position, Player attacker) const {
  const std::optional<Entry> entry = find(position, attacker);
  if (!entry || !entry->numbers.is_solved()) return std::nullopt;
  return entry->numbers.is_proved() == entry->attacker_moves();
}

ProofTable::Entry ProofTable::store(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  if (2 * used_ > slots_.size() && slots_.size() < max_slots_) grow();
  return place(entry);
}

void ProofTable::raise_work(const Position& position, Player attacker, std::int64_t work) {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> slot = slot_of(position, attacker);
  if (!slot) return;
  Findings held = slots_.findings(*slot);
  held.work = std::clamp<std::int64_t>(work, held.work, INT32_MAX);
  slots_.set_findings(*slot, held);
}

std::vector<ProofTable::Entry> ProofTable::costliest(std::size_t most) const {
  const std::scoped_lock lock(mutex_);
  const auto all = std::views::iota(std::size_t{0}, slots_.size());
  std::uint32_t least_work = 1;
  const auto is_costly = [&](std::size_t slot) { return slots_.findings(slot).work >= least_work; };
  while (static_cast<std::size_t>(std::ranges::count_if(all, is_costly)) > most) least_work *= 2;
  std::vector<Entry> entries;
  for (const std::size_t slot : all) {
    if (is_costly(slot)) entries.push_back(slots_.entry(slot));
  }
  return entries;
}

// In the entry's old slot, or else a free one, or else the one that took the least work.
ProofTable::Entry ProofTable::place(const Entry& entry) {
  const std::size_t first = first_slot(entry.position);
  std::size_t chosen = first;
  for (std::size_t slot = first; slot < first + kBucketSlots; ++slot) {
    const Findings held = slots_.findings(slot);
    const bool is_free = held.work == 0;
    if (is_free || (held.attacker == entry.attacker && slots_.holds(slot, entry.position))) {
      if (!is_free && held.numbers.is_solved()) return slots_.entry(slot);
      used_ += is_free ? 1 : 0;
      chosen = slot;
      break;
    }
    if (held.work < slots_.findings(chosen).work) chosen = slot;
  }
  slots_.set_entry(chosen, entry);
  return entry;
}

void ProofTable::grow() {
  const std::size_t size = 4 * slots_.size() > max_slots_ ? max_slots_ : 2 * slots_.size();
  const ProofSlots old = std::exchange(slots_, slots_.fresh(size));
  used_ = 0;
  for (std::size_t slot = 0; slot < old.size(); ++slot) {
    if (old.findings(slot).work > 0) place(old.entry(slot));
  }
}

void ProofTable::reserve(std::size_t entries) {
  const std::scoped_lock lock(mutex_);
  while (2 * entries > slots_.size() && slots_.size() < max_slots_) grow();
}

void ProofTable::clear() {
  const std::scoped_lock lock(mutex_);
  slots_ = slots_.fresh(kFirstSlots);
  used_ = 0;
}

}  // namespace qubic
