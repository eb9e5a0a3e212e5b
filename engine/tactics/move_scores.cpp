#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr auto kHalfToThe = [] {
  std::array<double, kMaxCells + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] / 2;
  return powers;
}();

int line_worth(int own, int opposing, int length, const LineWeights& weights) {
  if (own > 0 && opposing > 0) return 0;
  if (own > 0) return own >= length - 2 ? weights.own_threat : weights.own;
  if (opposing > 0) return opposing >= length - 2 ? weights.opposing_threat : weights.opposing;
  return weights.empty;
}

}  // namespace

PerMove<int> score_moves(const Game& game, const Position& position, const LineWeights& weights) {
  const Board& board = game.board();
  std::array<int, kMaxCells> by_cell;
  std::fill_n(by_cell.begin(), board.cell_count(), 0);
  board.with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    const auto own = static_cast<Cells>(position.of(position.mover()));
    const auto opposing = static_cast<Cells>(position.of(other(position.mover())));
    for (std::size_t index = 0; const Cells line : geometry.lines) {
      const int worth = line_worth(count_of(line & own), count_of(line & opposing),
                                   game.rules().line_length, weights);
      for (const std::uint8_t cell : board.cells_of_line(index++)) by_cell[cell] += worth;
    }
  });
  PerMove<int> scores;
  for (const Move move : game.legal_moves(position))
    scores[move] = (game.rules().misere ? -1 : 1) * by_cell[game.cell_of(move)];
  return scores;
}

PerMove<float> line_count_logits(const Game& game, const Position& position) {
  constexpr float kScoresPerLogit = 3;
  const PerMove<int> scores = score_moves(game, position);
  PerMove<float> logits;
  for (const Move move : game.legal_moves(position))
    logits[move] = static_cast<float>(scores[move]) / kScoresPerLogit;
  return logits;
}

double line_potential(const Game& game, const Position& position, Player player) {
  return game.board().with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    const auto own = static_cast<Cells>(position.of(player));
    const auto opposing = static_cast<Cells>(position.of(other(player)));
    double sum = 0;
    for (const Cells line : geometry.lines)
      sum += (line & opposing) == 0 ? kHalfToThe[count_of(line & ~own)] : 0;
    return sum;
  });
}

}  // namespace qubic
