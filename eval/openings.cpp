#include "eval/openings.h"

#include "support/error.h"
#include "support/text.h"

namespace qubic {

std::optional<History> random_opening(const Game& game, int plies, Rng& rng) {
  History history(game);
  while (plies-- > 0) {
    const MoveSet moves =
        game.legal_moves(history.position()) - game.completing_moves(history.position());
    if (moves.size() == 0) return std::nullopt;
    history.play(random_move(moves, rng));
  }
  return history.is_over() ? std::nullopt : std::optional(history);
}

Openings::Openings(const Game& game, std::string_view spec, std::uint64_t seed)
    : game_(&game), spec_(lower_case(trim(spec))), seed_(seed) {
  constexpr std::string_view kRandom = "random:";
  if (spec_ == "none") return;
  if (!spec_.starts_with(kRandom))
    throw InputError("expected none or random:PLIES, got {}", quote(spec));
  random_plies_ = static_cast<int>(
      parse_integer(spec_.substr(kRandom.size()), 0, game.board().cell_count() - 1));

  // One success shows that for_round's retries will end.
  constexpr int kAttempts = 1000;
  Rng rng(0);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (random_opening(game, random_plies_, rng)) return;
  }
  throw InputError("{} is over before {} random moves", game.name(), random_plies_);
}

History Openings::for_round(std::int64_t round) const {
  Rng rng(derive_seed(seed_, round));
  while (true) {
    if (std::optional<History> opening = random_opening(*game_, random_plies_, rng))
      return *opening;
  }
}

}  // namespace qubic
