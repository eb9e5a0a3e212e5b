#include "eval/strength/audit.h"

#include <algorithm>
#include <unordered_set>

#include "engine/certificate/certify.h"
#include "eval/agents/referee.h"
#include "eval/agents/threat_agent.h"
#include "support/core/error.h"
#include "support/core/monitor.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

constexpr std::size_t kMostEscapes = 3;

// Positions are examined in batches of a fixed size, so that the threads do not change the result.
constexpr std::size_t kAuditBatch = 512;

// Once an agent has gone wrong the tree is too large to finish, so `threat` plays it out from one
// position in this many, to find an escape early.
constexpr std::size_t kProbeEvery = 32;

struct Examined {
  History after_move;
  MoveSet open_replies;  // Those that the agent is not sure to beat.
  std::optional<History> escape;
};

// Plays as `threat` does, but in the position's own orientation, which is quicker.
class Prober final : public Agent {
 public:
  explicit Prober(ThreatSearch& threats) : threats_(threats) {}

  Decision choose(const History& history, const Limits& /*limits*/) override {
    const Position& position = history.position();
    return {choose_by_threats(history.game(), threats_, position, position.hash())};
  }

 private:
  ThreatSearch& threats_;
};

class Examiner {
 public:
  Examiner(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
           const Monitor& monitor)
      : game_(game),
        traits_(agent.traits),
        claim_(claim),
        limits_{.monitor = monitor},
        agent_(agent.create()),
        threats_(game) {
    agent_->new_game(claim.seed);
    threats_.hurry_after({.monitor = monitor});
  }

  Examined examine(History history, bool probe) {
    if (history.position().mover() == claim_.seat)
      history.play(ask_for_move(*agent_, history, limits_).move);
    const Position position = history.position();
    Examined examined{history};
    if (history.is_over() || probe || threats_.find_win(position))
      examined.escape = play_out(history);
    if (history.is_over() || examined.escape) return examined;

    for (const Move reply : game_.legal_moves(position)) {
      history.play(reply);
      if (!history.is_over()) examined.open_replies.insert(reply);
      if (misses_goal(history)) examined.escape = history;
      history.undo();
    }
    if (traits_.finishes_forced_wins)
      examined.open_replies = threats_.safe_moves(position, examined.open_replies);
    return examined;
  }

 private:
  bool misses_goal(const History& history) const {
    return history.outcome_for(claim_.seat).value_or(Outcome::kWin) < claim_.goal;
  }

  std::optional<History> play_out(const History& history) {
    Prober prober(threats_);
    std::array<Seat, 2> seats{{{&prober}, {&prober}}};
    seats[index_of(claim_.seat)] = {agent_.get(), claim_.seed};
    const GameRecord played = play_game(history, seats, limits_);
    if (played.forfeit) throw Forfeit(played.forfeit->reason, played.forfeit->detail);
    return misses_goal(played.history) ? std::optional(played.history) : std::nullopt;
  }

  const Game& game_;
  AgentTraits traits_;
  const AuditClaim& claim_;
  Limits limits_;
  std::unique_ptr<Agent> agent_;
  ThreatSearch threats_;
};

// The games that are still open at one ply, one for each position.
class Frontier {
 public:
  explicit Frontier(bool merges_symmetric) : merges_symmetric_(merges_symmetric) {}

  void add_replies(const Examined& examined) {
    const Game& game = examined.after_move.game();
    for (const Move reply : examined.open_replies) {
      const Position position = game.play(examined.after_move.position(), reply);
      if (!seen_
               .insert(merges_symmetric_ ? game.symmetries().canonical(position).position
                                         : position)
               .second)
        continue;
      games_.push_back(examined.after_move);
      games_.back().play(reply);
    }
  }

  std::int64_t size() const { return std::ssize(games_); }
  std::vector<History> take() { return std::move(games_); }

 private:
  bool merges_symmetric_;
  std::unordered_set<Position, PositionHash> seen_;
  std::vector<History> games_;
};

}  // namespace

AuditResult audit(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                  const Budget& budget, int threads) {
  if (!agent.traits.repeatable) {
    throw InputError(
        "only an agent that always makes the same moves can be audited, which rules out time "
        "limits, searches on several threads and outside engines");
  }
  const Monitor in_time = budget.monitor.also_stopping_after(budget.seconds);
  std::vector<Examiner> examiners;
  for (int thread = 0; thread < threads; ++thread)
    examiners.emplace_back(game, agent, claim, in_time);
  ProgressMeter progress(budget.monitor, "audit", "positions");
  const Stopwatch watch;

  AuditResult result;
  std::vector<History> open{History(game, claim.start)};
  bool complete = true;
  while (!open.empty() && result.escapes.empty()) {
    Frontier next(agent.traits.plays_symmetric_positions_alike);
    for (std::size_t done = 0; done < open.size() && result.escapes.empty();) {
      budget.monitor.throw_if_stopped();
      result.seconds = watch.seconds();
      if (budget.spent(result.positions, watch)) return result;
      const std::size_t size =
          std::min({kAuditBatch, open.size() - done,
                    static_cast<std::size_t>(budget.nodes - result.positions)});
      std::vector<std::optional<Examined>> batch(size);
      const auto examine = [&](std::size_t index, int thread) {
        Examined examined =
            examiners[thread].examine(open[done + index], (done + index) % kProbeEvery == 0);
        in_time.throw_if_stopped();  // The agent may not have played its real move.
        batch[index] = std::move(examined);
        progress.advance();
      };
      finishes_in_time(budget.monitor, [&] { parallel_for(size, threads, in_time, examine); });
      for (const std::optional<Examined>& examined : batch) {
        // What the budget could never reach is not kept, which bounds the memory.
        complete = complete && examined && next.size() <= budget.nodes - result.positions;
        if (!examined) continue;
        ++result.positions;
        if (examined->escape) result.escapes.push_back(*examined->escape);
        if (complete) next.add_replies(*examined);
      }
      done += size;
    }
    open = next.take();
  }
  std::ranges::stable_sort(result.escapes, {},
                           [](const History& line) { return line.moves().size(); });
  while (result.escapes.size() > kMostEscapes) result.escapes.pop_back();
  result.seconds = watch.seconds();
  result.proved = complete && result.escapes.empty();
  return result;
}

Certificate certify_agent(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                          const Monitor& monitor) {
  assert(claim.goal == Outcome::kWin);
  const std::unique_ptr<Agent> player = agent.create();
  player->new_game(claim.seed);
  const Strategy strategy = [&](const Position& position) {
    return ask_for_move(*player, History(game, position), {.monitor = monitor}).move;
  };
  return certify(game, claim.start, claim.seat, strategy, monitor);
}

}  // namespace qubic
