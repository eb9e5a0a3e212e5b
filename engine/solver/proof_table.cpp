#include "engine/solver/proof_table.h"

#include <algorithm>
#include <span>
#include <utility>

namespace qubic {
namespace {

constexpr std::size_t kBucketSlots = 8;
constexpr std::size_t kFirstSlots = 1024;

}  // namespace

ProofTable::ProofTable(std::size_t max_bytes)
    : max_slots_(std::max(kFirstSlots, max_bytes / sizeof(Entry) * 2 / 3)), slots_(kFirstSlots) {}

std::size_t ProofTable::first_slot(const Position& position) const {
  return (position.hash() >> 32) * (slots_.size() - kBucketSlots) >> 32;
}

std::optional<std::size_t> ProofTable::slot_of(const Position& position, Player attacker) const {
  const std::size_t first = first_slot(position);
  for (std::size_t slot = first; slot < first + kBucketSlots && slots_[slot].work > 0; ++slot) {
    if (slots_[slot].position == position && slots_[slot].attacker == attacker) return slot;
  }
  return std::nullopt;
}

std::optional<ProofTable::Entry> ProofTable::find(const Position& position, Player attacker) const {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> slot = slot_of(position, attacker);
  return slot ? std::optional(slots_[*slot]) : std::nullopt;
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
  if (const std::optional<std::size_t> slot = slot_of(position, attacker))
    slots_[*slot].work = std::clamp<std::int64_t>(work, slots_[*slot].work, INT32_MAX);
}

std::vector<ProofTable::Entry> ProofTable::costliest(std::size_t most) const {
  const std::scoped_lock lock(mutex_);
  std::uint32_t least_work = 1;
  const auto is_costly = [&](const Entry& entry) { return entry.work >= least_work; };
  while (std::cmp_greater(std::ranges::count_if(slots_, is_costly), most)) least_work *= 2;
  std::vector<Entry> entries;
  std::ranges::copy_if(slots_, std::back_inserter(entries), is_costly);
  return entries;
}

const ProofTable::Entry& ProofTable::place(const Entry& entry) {
  const auto bucket = std::span(slots_).subspan(first_slot(entry.position), kBucketSlots);
  auto slot = std::ranges::find_if(bucket, [&](const Entry& old) {
    return old.work == 0 || (old.position == entry.position && old.attacker == entry.attacker);
  });
  if (slot == bucket.end()) {
    slot = std::ranges::min_element(bucket, {},
                                    [](const Entry& old) -> std::uint32_t { return old.work; });
  } else if (slot->work == 0) {
    ++used_;
  } else if (slot->numbers.is_solved()) {
    return *slot;
  }
  return *slot = entry;
}

void ProofTable::grow() {
  const std::size_t size = 4 * slots_.size() > max_slots_ ? max_slots_ : 2 * slots_.size();
  const std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(size));
  used_ = 0;
  for (const Entry& entry : old) {
    if (entry.work > 0) place(entry);
  }
}

void ProofTable::reserve(std::size_t entries) {
  const std::scoped_lock lock(mutex_);
  while (2 * entries > slots_.size() && slots_.size() < max_slots_) grow();
}

void ProofTable::clear() {
  const std::scoped_lock lock(mutex_);
  slots_ = std::vector<Entry>(kFirstSlots);
  used_ = 0;
}

}  // namespace qubic
