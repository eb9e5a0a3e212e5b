#include "engine/tactics/threat_search.h"
#include "engine/tactics/threat_kernel.h"

#include <algorithm>
#include <utility>

namespace qubic {
namespace {

ThreatShortcut shortcut_for(const Rules& rules, ThreatShortcut wanted) {
  if (rules.gravity) return std::min(wanted, ThreatShortcut::kOneOrder);
  // An open board has many threats that lie far apart, and this one never combines those.
  return rules.has_open_board() ? ThreatShortcut::kNoIdleThreats : wanted;
}

}  // namespace

ThreatSearch::ThreatSearch(const Game& game, ThreatShortcut shortcut)
    : game_(game),
      shortcut_(shortcut_for(game.rules(), shortcut)),
      kernel_(ThreatKernel::make(game)) {}
ThreatSearch::ThreatSearch(ThreatSearch&& other) noexcept = default;
ThreatSearch::~ThreatSearch() = default;

void ThreatSearch::hurry_after(Deadline deadline) {
  kernel_->effort.deadline = std::move(deadline);
  kernel_->effort.hurried = false;
}

void ThreatSearch::renew_ration() {
  constexpr std::int64_t kRation =
      1'000'000;  // About 40 ms. Few positions in a thousand use it up.
  ration_left_ = kRation;
}

std::int64_t ThreatSearch::nodes_searched() const { return kernel_->effort.nodes_searched; }

std::optional<ThreatSequence> ThreatSearch::find(const Position& position, Player attacker,
                                                 std::int64_t node_limit, int most_moves) {
  if (!game_.has_forcing_moves()) {
    const MoveSet wins = game_.winning_moves(position);
    if (wins.empty()) return std::nullopt;
    ThreatSequence win;
    win.push_back(wins[0]);
    return win;
  }
  if (node_limit == kRationed) return find_rationed(position, attacker, most_moves);
  return run_kernel(position, attacker, node_limit, most_moves, node_limit == kFull);
}

std::optional<ThreatSequence> ThreatSearch::find_rationed(const Position& position, Player attacker,
                                                          int most_moves) {
  constexpr std::int64_t kNodesAfterTheRation = 1000;
  if (ration_left_ > 0) {
    const std::int64_t before = nodes_searched();
    const std::optional<ThreatSequence> win =
        run_kernel(position, attacker, ration_left_, most_moves, true);
    ration_left_ -= nodes_searched() - before;
    if (win || ration_left_ > 0) return win;
  }
  return run_kernel(position, attacker, kNodesAfterTheRation, most_moves, false);
}

std::optional<ThreatSequence> ThreatSearch::run_kernel(const Position& position, Player attacker,
                                                       std::int64_t node_limit, int most_moves,
                                                       bool exhaustive) {
  constexpr std::int64_t kHurriedNodes = 300;
  constexpr std::int64_t kMostNodesOnLargeBoards = 10'000;
  const bool is_large = !allows_exhaustive_threat_search(game_);
  if (is_large) node_limit = std::min(node_limit, kMostNodesOnLargeBoards);
  ThreatKernel::Effort& effort = kernel_->effort;
  const bool began_hurried = effort.hurried;
  effort.nodes_left = began_hurried ? std::min(node_limit, kHurriedNodes) : node_limit;
  effort.shortcut = exhaustive && !is_large && !began_hurried ? ThreatShortcut::kNone : shortcut_;
  if (const ThreatSequence* const win = kernel_->find(position, attacker, most_moves)) return *win;
  // A search that the deadline cut off may have been lost in one branch, with a quick win beside
  // it.
  return effort.hurried && !began_hurried
             ? run_kernel(position, attacker, node_limit, most_moves, exhaustive)
             : std::nullopt;
}

std::optional<ThreatSequence> ThreatSearch::find_win(const Position& position,
                                                     std::int64_t node_limit) {
  return find(position, position.mover(), node_limit, kMaxCells);
}

std::optional<ThreatSequence> ThreatSearch::shorten(const std::optional<ThreatSequence>& known,
                                                    const Position& position, Player attacker,
                                                    std::int64_t node_limit) {
  for (int moves = 2; known && !kernel_->effort.hurried && moves < std::ssize(known->moves());
       ++moves) {
    if (const auto shorter = find(position, attacker, node_limit, moves)) return shorter;
  }
  return known;
}

std::optional<ThreatSequence> ThreatSearch::find_shortest_win(const Position& position,
                                                              std::int64_t node_limit) {
  return shorten(find_win(position, node_limit), position, position.mover(), node_limit);
}

std::optional<ThreatSequence> ThreatSearch::find_win_to_play(const Position& position,
                                                             std::int64_t node_limit) {
  return shorten(find_win(position, node_limit == kRationed ? kFull : node_limit), position,
                 position.mover(), node_limit);
}

std::optional<ThreatSequence> ThreatSearch::find_shortest_win_after_pass(const Position& position,
                                                                         std::int64_t node_limit) {
  return shorten(find_win_after_pass(position, node_limit), position, other(position.mover()),
                 node_limit);
}

std::optional<ThreatSequence> ThreatSearch::find_win_after_pass(const Position& position,
                                                                std::int64_t node_limit) {
  if (!game_.has_forcing_moves()) return std::nullopt;
  return find(position, other(position.mover()), node_limit, kMaxCells);
}

MoveSet ThreatSearch::refuted_by(const Position& position, MoveSet defences,
                                 const ThreatSequence& sequence) const {
  return game_.has_forcing_moves() ? kernel_->refuted_by(position, defences, sequence) : MoveSet();
}

std::optional<MoveSet> ThreatSearch::parries(const Position& position, MoveSet defences,
                                             std::int64_t node_limit) {
  const std::optional<ThreatSequence> threat = find_win_after_pass(position, node_limit);
  if (!threat) return std::nullopt;
  return defences - refuted_by(position, defences, *threat);
}

MoveSet ThreatSearch::safe_moves(const Position& position, MoveSet moves, std::int64_t node_limit) {
  for (const Move move : moves) {
    if (!moves.contains(move)) continue;
    if (const auto win = find_win(game_.play(position, move), node_limit)) {
      moves.erase(move);
      moves = moves - refuted_by(position, moves, *win);
    }
  }
  return moves;
}

std::vector<Move> ThreatSearch::with_blocks(Position position,
                                            const ThreatSequence& sequence) const {
  std::vector<Move> line;
  for (const Move move : sequence.moves()) {
    if (!line.empty()) {
      const MoveSet blocks = game_.blocking_moves(position);
      line.push_back((blocks - MoveSet(move)).or_else(blocks)[0]);
      position = game_.play(position, line.back());
    }
    line.push_back(move);
    position = game_.play(position, move);
  }
  return line;
}

}  // namespace qubic
