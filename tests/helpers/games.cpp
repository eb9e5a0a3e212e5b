#include "tests/helpers/games.h"

#include <fmt/format.h>

#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/installed/installed_agents.h"
#include "play/levels/levels.h"
#include "support/core/lines.h"
#include "support/core/text.h"
#include "support/system/text_file.h"
#include "tests/helpers/files.h"

namespace qubic::test {

std::vector<std::string> all_game_names() {
  std::vector<std::string> names{"qubic",
                                 "tic-tac-pro",
                                 "cube3",
                                 "score-four",
                                 "connect-four",
                                 "grid:11x6,line=6,wild",
                                 "grid:5x2x7,line=5,gravity",
                                 "gomoku",
                                 "grid:13x10,line=9,wild",
                                 "grid:3x3x3x5,gravity",
                                 "grid:4x3,wrap"};
  for (int size = 3; size <= 5; ++size) {
    for (int line = 3; line <= size; ++line) {
      for (int flags = 0; flags < 8; ++flags) {
        names.push_back(fmt::format("tic-tac-toe:size={},line={},misere={},wild={},gravity={}",
                                    size, line, flags % 2, flags / 2 % 2, flags / 4));
      }
    }
  }
  return names;
}

Position after(const Game& game, std::string_view moves) {
  History history(game);
  play_moves(history, moves);
  return history.position();
}

Position random_position(const Game& game, int plies, Rng& rng) {
  Position position;
  for (plies = std::min(plies, game.board().cell_count() - 1); plies > 0; --plies) {
    const MoveSet moves = game.legal_moves(position) - game.completing_moves(position);
    if (moves.empty()) break;
    position = game.play(position, random_move(moves, rng));
  }
  return position;
}

std::vector<std::pair<Position, std::string>> labelled_positions(const Game& game,
                                                                 const Path& path) {
  std::vector<std::pair<Position, std::string>> rows;
  const std::string text = contents(path);
  Lines lines(text, "");
  while (const std::optional<std::string> line = lines.next()) {
    const std::vector<std::string_view> fields = split(*line, '\t');
    rows.emplace_back(parse_position(game, fields[0]), fields.at(1));
  }
  return rows;
}

Outcome Minimax::value(const Position& position) {
  if (const auto outcome = game_.outcome(position)) return *outcome;
  if (const auto found = known_.find(position); found != known_.end()) return found->second;
  Outcome best = Outcome::kLoss;
  for (const Move move : game_.legal_moves(position)) {
    if (best != Outcome::kWin) best = std::max(best, -value(game_.play(position, move)));
  }
  return known_[position] = best;
}

Outcome worst_outcome(const Game& game, Agent& agent, Player seat, const Position& start) {
  std::unordered_map<Position, Outcome, PositionHash> known;
  const std::function<Outcome(const Position&)> worst_from = [&](const Position& position) {
    const History history(game, position);
    if (const auto outcome = history.outcome_for(seat)) return *outcome;
    if (const auto found = known.find(position); found != known.end()) return found->second;
    Outcome worst = Outcome::kWin;
    for (const Move move : position.mover() == seat ? MoveSet(agent.choose(history, {}).move)
                                                    : game.legal_moves(position)) {
      worst = std::min(worst, worst_from(game.play(position, move)));
    }
    return known[position] = worst;
  };
  return worst_from(start);
}

const AgentRegistry& standard_agents() {
  static const Path models = source_file("models");
  static const AgentRegistry agents = with_levels(installed_agents(models), model_files(models));
  return agents;
}

std::vector<Sample> made_up_samples(const Game& game) {
  Rng rng(10);
  std::vector<Sample> samples(16);
  for (Sample& sample : samples) {
    sample.position = random_position(game, rng.below(game.board().cell_count()), rng);
    sample.policy = Policy(random_move(game.legal_moves(sample.position), rng));
    sample.chances = Chances::certain(sample.position.mover() == Player::kFirst ? Outcome::kWin
                                                                                : Outcome::kLoss);
    sample.value_weight = sample.position.ply() % 3 == 0 ? 2 : 1;
  }
  return samples;
}

Rules random_grid(int most_cells, Rng& rng) {
  while (true) {
    const auto side = [&] { return 1 + rng.below(rng.chance(0.8) ? 8 : most_cells); };
    Rules rules{side(), side(), rng.chance(0.5) ? 1 : side()};
    if (rng.chance(0.2)) rules.rows = rules.columns;
    if (rules.layers > 1 && rng.chance(0.3)) rules.cubes = side();
    if (rules.longest_side() > most_cells / 2 && rules.cubes > 1) continue;
    if (rules.cell_count() > most_cells) continue;
    rules.line_length = 2 + rng.below(rng.chance(0.7) ? 4 : rules.longest_side());
    rules.gravity = rng.chance(0.4);
    rules.misere = rng.chance(0.2);
    rules.wild = rng.chance(0.2);
    rules.wrap = rng.chance(0.25);
    const std::size_t lines = Box(rules).lines(rules.line_length).size();
    if (lines > 0 && lines <= kMaxLines) return rules;
  }
}

}  // namespace qubic::test
