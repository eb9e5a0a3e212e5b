#include "engine/solver/proof_shelf.h"

#include <algorithm>
#include <utility>

namespace qubic {
namespace {

constexpr std::size_t kBucketSlots = 8;
constexpr std::size_t kFirstSlots = 1024;

}  // namespace

ProofShelf::ProofShelf(const Game& game, std::size_t max_bytes)
    : slots_(game, kFirstSlots),
      max_slots_(std::max(kFirstSlots, max_bytes / slots_.bytes_each() * 2 / 3)) {}

std::size_t ProofShelf::first_slot(const Position& position) const {
  return (position.hash() >> 32) * (slots_.size() - kBucketSlots) >> 32;
}

std::optional<std::size_t> ProofShelf::slot_of(const Position& position, Player attacker) const {
  const std::size_t first = first_slot(position);
  for (std::size_t slot = first; slot < first + kBucketSlots; ++slot) {
    const ProofFindings held = slots_.findings(slot);
    if (held.work == 0) break;
    if (held.attacker == attacker && slots_.holds(slot, position)) return slot;
  }
  return std::nullopt;
}

ProofEntry ProofShelf::store(const ProofEntry& entry) {
  if (2 * used_ > slots_.size() && slots_.size() < max_slots_) grow();
  return place(entry);
}

void ProofShelf::raise_work(const Position& position, Player attacker, std::int64_t work) {
  const std::optional<std::size_t> slot = slot_of(position, attacker);
  if (!slot) return;
  ProofFindings held = slots_.findings(*slot);
  held.work = std::clamp<std::int64_t>(work, held.work, INT32_MAX);
  slots_.set_findings(*slot, held);
}

// In the entry's old slot, or else a free one, or else the one that took the least work.
ProofEntry ProofShelf::place(const ProofEntry& entry) {
  const std::size_t first = first_slot(entry.position);
  std::size_t chosen = first;
  for (std::size_t slot = first; slot < first + kBucketSlots; ++slot) {
    const ProofFindings held = slots_.findings(slot);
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

void ProofShelf::grow() {
  const std::size_t size = 4 * slots_.size() > max_slots_ ? max_slots_ : 2 * slots_.size();
  const ProofSlots old = std::exchange(slots_, slots_.fresh(size));
  used_ = 0;
  for (std::size_t slot = 0; slot < old.size(); ++slot) {
    if (old.findings(slot).work > 0) place(old.entry(slot));
  }
}

void ProofShelf::reserve(std::size_t entries) {
  while (2 * entries > slots_.size() && slots_.size() < max_slots_) grow();
}

void ProofShelf::clear() {
  slots_ = slots_.fresh(kFirstSlots);
  used_ = 0;
}

}  // namespace qubic
