#include "eval/openings/repeats.h"

namespace qubic {
namespace {

std::uint64_t hash_of_form(const History& history) {
  return history.game().symmetries().canonical(history.position()).position.hash();
}

// The same for all symmetric forms of the game from its opening on.
std::uint64_t hash_of_play(const GameRecord& game) {
  std::uint64_t hash = game.forfeit ? 1 : 0;
  for (History history = game.history; history.moves().size() > game.opening_plies();
       history.undo())
    hash = derive_seed(hash, hash_of_form(history));
  return hash;
}

}  // namespace

void Repeats::begin_pair(const GameRecord& game) {
  if (!agents_vary_) first_game_ = hash_of_play(game);
}

bool Repeats::end_pair(const GameRecord& game) {
  constexpr std::size_t kMostOpenings = 1 << 17;  // Bounds the memory.
  if (agents_vary_) return false;
  const History opening = game.history.first_plies(game.opening_plies());
  const std::uint64_t pair = derive_seed(first_game_, hash_of_play(game));

  // Nothing for a new opening, and otherwise whether it led to this pair before.
  const auto matches_earlier = [&](PairByOpening& known, std::uint64_t key) -> std::optional<bool> {
    if (const auto earlier = known.find(key); earlier != known.end())
      return earlier->second == pair;
    if (known.size() < kMostOpenings) known.emplace(key, pair);
    return std::nullopt;
  };
  const std::optional<bool> same_position =
      matches_earlier(by_position_, opening.position().hash());
  const std::optional<bool> same_form = matches_earlier(by_form_, hash_of_form(opening));
  if (same_position == false) {
    *this = {};
    agents_vary_ = true;
    return false;
  }
  if (same_form == false) forms_are_alike_ = false;
  const bool is_repeat = same_position == true || same_form == true;
  streak_ = is_repeat ? streak_ + 1 : 0;
  return is_repeat;
}

}  // namespace qubic
