#include "engine/solver/proof_table.h"

#include <algorithm>

namespace qubic {
namespace {

// Enough that two threads seldom want the same one, as long as each has room to grow.
std::size_t shelves_for(int threads, std::size_t max_bytes) {
  constexpr std::size_t kForEachThread = 32;
  if (threads == 1) return 1;
  return std::bit_floor(
      std::clamp<std::size_t>(max_bytes / kMegabyte, 1, kForEachThread * threads));
}

}  // namespace

ProofTable::ProofTable(const Game& game, std::size_t max_bytes, int threads) {
  const std::size_t count = shelves_for(threads, max_bytes);
  while (parts_.size() < count) parts_.push_back(std::make_unique<Part>(game, max_bytes / count));
}

// A shelf goes by the high bits of the hash, so the low ones choose it.
template <typename Use>
auto ProofTable::with_shelf_of(const Position& position, Use use) const {
  if (parts_.size() == 1) return parts_[0]->with_shelf(use);
  return parts_[position.hash() & (parts_.size() - 1)]->with_shelf(use);
}

std::optional<ProofTable::Entry> ProofTable::find(const Position& position, Player attacker) const {
  return with_shelf_of(position, [&](const ProofShelf& shelf) {
    const std::optional<std::size_t> slot = shelf.slot_of(position, attacker);
    return slot ? std::optional(shelf.slots().entry(*slot)) : std::nullopt;
  });
}

std::optional<ProofTable::Findings> ProofTable::findings(const Position& position,
                                                         Player attacker) const {
  return with_shelf_of(position, [&](const ProofShelf& shelf) {
    const std::optional<std::size_t> slot = shelf.slot_of(position, attacker);
    return slot ? std::optional(shelf.slots().findings(*slot)) : std::nullopt;
  });
}

std::optional<bool> ProofTable::attacker_wins(const Position& position, Player attacker) const {
  const std::optional<Entry> entry = find(position, attacker);
  if (!entry || !entry->numbers.is_solved()) return std::nullopt;
  return entry->numbers.is_proved() == entry->attacker_moves();
}

ProofTable::Entry ProofTable::store(const Entry& entry) {
  return with_shelf_of(entry.position, [&](ProofShelf& shelf) { return shelf.store(entry); });
}

void ProofTable::raise_work(const Position& position, Player attacker, std::int64_t work) {
  with_shelf_of(position, [&](ProofShelf& shelf) { shelf.raise_work(position, attacker, work); });
}

std::vector<ProofTable::Entry> ProofTable::costliest(std::size_t most) const {
  const auto for_each_costly = [&](std::uint32_t least_work, auto visit) {
    for (const auto& part : parts_) {
      part->with_shelf([&](const ProofShelf& shelf) {
        for (std::size_t slot = 0; slot < shelf.slots().size(); ++slot) {
          if (shelf.slots().findings(slot).work >= least_work) visit(shelf.slots(), slot);
        }
      });
    }
  };
  const auto count_costly = [&](std::uint32_t least_work) {
    std::size_t count = 0;
    for_each_costly(least_work, [&](const ProofSlots&, std::size_t) { ++count; });
    return count;
  };
  std::uint32_t least_work = 1;
  while (count_costly(least_work) > most) least_work *= 2;
  std::vector<Entry> entries;
  for_each_costly(least_work, [&](const ProofSlots& slots, std::size_t slot) {
    entries.push_back(slots.entry(slot));
  });
  return entries;
}

void ProofTable::reserve(std::size_t entries) {
  for (const auto& part : parts_)
    part->with_shelf([&](ProofShelf& shelf) { shelf.reserve(entries / parts_.size()); });
}

void ProofTable::clear() {
  for (const auto& part : parts_) part->with_shelf([](ProofShelf& shelf) { shelf.clear(); });
}

}  // namespace qubic
