#include "engine/solver/proof_progress.h"

namespace qubic {
namespace {

// The share that is proved of "`side` reaches its goal", when the question is `attacker`'s win.
struct ProofSurvey {
  const Game& game;
  const ProofTable& table;
  Player attacker;
  Player side;

  // Looks only below the positions that took a good part of the work, which keeps it quick.
  double share(const Position& position, std::optional<std::uint32_t> least_work = {}) const {
    constexpr std::uint32_t kParts = 300;
    const auto entry = table.find(game.symmetries().canonical(position).position, attacker);
    if (!entry) return 0;
    const bool side_moves = position.mover() == side;
    if (entry->numbers.is_solved()) return entry->numbers.is_proved() == side_moves ? 1 : 0;
    if (entry->work < least_work || entry->moves.empty()) return 0;

    double best = 0;
    double sum = 0;
    for (const Move move : entry->moves) {
      const double done =
          share(game.play(entry->position, move), least_work.value_or(entry->work / kParts));
      best = std::max(best, done);
      sum += done;
    }
    return side_moves ? best : sum / entry->moves.size();
  }
};

}  // namespace

ProofProgress ProofProgress::of(const Game& game, const ProofTable& table,
                                const Position& position) {
  const auto share = [&](Player attacker, Player side) {
    return ProofSurvey{game, table, attacker, side}.share(position);
  };
  const Player mover = position.mover();
  const Player opponent = other(mover);
  const Position canonical = game.symmetries().canonical(position).position;
  std::optional<Outcome> ruled_out;
  if (table.attacker_wins(canonical, mover) == false) ruled_out = Outcome::kWin;
  if (table.attacker_wins(canonical, opponent) == false) ruled_out = Outcome::kLoss;
  return {.win = share(mover, mover),
          .draw = std::min(share(mover, opponent), share(opponent, mover)),
          .loss = share(opponent, opponent),
          .ruled_out = ruled_out};
}

}  // namespace qubic
