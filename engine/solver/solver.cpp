#include "engine/solver/solver.h"

#include <algorithm>

#include "engine/solver/proof_slices.h"

namespace qubic {
namespace {

constexpr std::int64_t kNodesOnOneThread = 1 << 14;
constexpr std::int64_t kFirstNodesForAMove = 64;

std::unique_ptr<ProofTeam> make_team(const Game& game, const SolverOptions& options) {
  const bool has_endings = game.rules().gravity && game.has_forcing_moves();
  const std::size_t for_endings = has_endings ? options.table_bytes / 3 * 2 : 0;
  return std::make_unique<ProofTeam>(game, options.table_bytes - for_endings,
                                     has_endings ? GravitySearch::make(game, for_endings) : nullptr,
                                     options.threads);
}

Solution solution_from(const std::optional<ProofSearch::Verdict>& on_movers_win,
                       const std::optional<ProofSearch::Verdict>& on_movers_loss) {
  if (on_movers_win && on_movers_win->attacker_wins) return {Outcome::kWin, on_movers_win->move};
  if (on_movers_loss && on_movers_loss->attacker_wins) return {Outcome::kLoss};
  if (on_movers_win && on_movers_loss) return {Outcome::kDraw, on_movers_loss->move};
  return {};
}

}  // namespace

Solver::Solver(const Game& game, SolverOptions options)
    : game_(game), options_(std::move(options)), team_(make_team(game, options_)) {
  add_search();
}

void Solver::add_search() {
  searches_.emplace_back(game_, *team_, static_cast<int>(searches_.size()),
                         ProofLeaves(game_, *team_, options_.guide ? options_.guide() : nullptr));
}

void Solver::forget() {
  team_->table.clear();
  if (team_->endings) team_->endings->forget();
  nodes_when_forgot_ = nodes();
}

Solution Solver::solve(const Position& position, const Budget& budget,
                       std::optional<Player> favourite) {
  if (const auto outcome = game_.outcome(position)) return {outcome};
  const Verdicts verdicts = prove_wins(position, budget, favourite, std::nullopt);
  return solution_from(verdicts[index_of(position.mover())],
                       verdicts[index_of(other(position.mover()))]);
}

std::optional<WinRuling> Solver::rule_on_win(Player side, const Position& position,
                                             const Budget& budget,
                                             std::optional<Player> favourite) {
  const Player mover = position.mover();
  const Outcome win = side == mover ? Outcome::kWin : Outcome::kLoss;
  if (const auto outcome = game_.outcome(position)) return WinRuling{outcome == win, {outcome}};
  const Verdicts verdicts = prove_wins(position, budget, favourite, side);
  const Solution solution =
      solution_from(verdicts[index_of(mover)], verdicts[index_of(other(mover))]);
  if (solution.value) return WinRuling{solution.value == win, solution};
  const std::optional<ProofSearch::Verdict>& verdict = verdicts[index_of(side)];
  if (!verdict) return std::nullopt;
  return WinRuling{false, {.move = side == mover ? std::nullopt : std::optional(verdict->move)}};
}

Solver::Verdicts Solver::prove_wins(const Position& position, const Budget& budget,
                                    std::optional<Player> favourite,
                                    std::optional<Player> only_question) {
  const Deadline deadline = budget.deadline();
  const std::int64_t start = nodes();
  const std::int64_t stop_at = start + std::min(budget.nodes, Budget::kUnlimited - start);
  Verdicts verdicts;

  for (ProofSlices slices(game_, team_->table, position, favourite, options_.guide != nullptr);
       nodes() < stop_at && !deadline.has_passed(); slices.next_round(options_.threads)) {
    for (const Player attacker : slices.attackers()) {
      auto& verdict = verdicts[index_of(attacker)];
      if (verdict) {  // However cheap, it is half of the answer, and must outlast the other half.
        team_->table.raise_work(slices.root(), attacker, nodes() - start);
        continue;
      }
      verdict = prove({.position = position,
                       .attacker = attacker,
                       .deadline = deadline,
                       .pause_at = std::min(nodes() + slices.nodes_for(attacker), stop_at),
                       .stop_at = stop_at,
                       .is_shared = options_.threads > 1 && nodes() - start >= kNodesOnOneThread});
      if (verdict && (verdict->attacker_wins || attacker == only_question)) return verdicts;
    }
    if (verdicts[0] && verdicts[1]) break;
  }
  return verdicts;
}

std::optional<ProofSearch::Verdict> Solver::prove(const ProofSearch::Task& task) {
  const std::int64_t before = nodes();
  if (team_->endings) {
    team_->endings->make_room_for((task.pause_at - nodes_when_forgot_) *
                                  ProofLeaves::kEndingNodesPerNode);
  }
  std::optional<ProofSearch::Verdict> verdict;
  if (task.is_shared) {
    while (std::ssize(searches_) < options_.threads) add_search();
    std::vector<std::optional<ProofSearch::Verdict>> found(searches_.size());
    // A slice is short, so the others need no cancelling if one throws.
    options_.run_threads(
        options_.threads, [&](int thread) { found[thread] = searches_[thread].prove(task); },
        [] {});
    for (const auto& one : found) verdict = one ? one : verdict;
  } else {
    verdict = searches_[0].prove(task);
  }
  if (options_.on_progress) options_.on_progress(nodes() - before);
  return verdict;
}

std::optional<Outcome> Solver::value_of(const Position& position, Move move, const Budget& budget,
                                        std::optional<Player> favourite) {
  const std::optional<Outcome> value = solve(game_.play(position, move), budget, favourite).value;
  return value ? std::optional(-*value) : std::nullopt;
}

std::optional<Outcome> Solver::known_value(const Position& position) const {
  const Position canonical = game_.symmetries().canonical(position).position;
  const std::optional<bool> wins = team_->table.attacker_wins(canonical, position.mover());
  const std::optional<bool> loses = team_->table.attacker_wins(canonical, other(position.mover()));
  if (wins == true) return Outcome::kWin;
  if (loses == true) return Outcome::kLoss;
  return wins && loses ? std::optional(Outcome::kDraw) : std::nullopt;
}

PerMove<std::optional<Outcome>> Solver::move_values(const Position& position,
                                                    const Budget& budget) {
  const Stopwatch watch;
  const std::int64_t start = nodes();
  const MoveSet legal = game_.legal_moves(position);
  PerMove<std::optional<Outcome>> values;
  MoveSet open = game_.symmetries().distinct_moves(position, legal);
  for (const Move move : open) {
    if (const auto known = known_value(game_.play(position, move))) {
      values[move] = -*known;
      open.erase(move);
    }
  }
  for (std::int64_t share = kFirstNodesForAMove;
       !open.empty() && !budget.spent(nodes() - start, watch); share += share) {
    for (const Move move : open) {
      values[move] = value_of(position, move, budget.part(share, nodes() - start, watch));
      if (values[move]) open.erase(move);
    }
  }
  const PerMove<Move> stand_ins = game_.symmetries().stand_ins(position);
  for (const Move move : legal) values[move] = values[stand_ins[move]];
  return values;
}

}  // namespace qubic
