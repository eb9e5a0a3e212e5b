#include "train/drill/tutor.h"

#include <ranges>

#include "eval/agents/built_in_agents.h"
#include "eval/strength/audit.h"
#include "mcts/inference/line_network.h"
#include "mcts/search/search.h"
#include "mcts/search/symmetric_moves.h"

namespace qubic {
namespace {

constexpr float kChanceToTrust = 0.9F;

}  // namespace

// Plays the student's likeliest move of those that the tutor trusts.
class Tutor::TutoredAgent final : public CanonicalAgent {
 public:
  TutoredAgent(Tutor& tutor, const Model& student)
      : tutor_(tutor),
        game_(tutor.game_),
        student_network_(make_line_network(game_, student)),
        tutor_network_(make_line_network(game_, tutor.model_)),
        student_(game_, *student_network_, {}),
        checker_(game_, *tutor_network_, {.root_threat_nodes = 2000}) {}

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& /*on_interim*/) override {
    if (const MoveSet moves = game_.sensible_moves(position); moves.size() == 1) return {moves[0]};
    student_.forget();
    const SearchResult own = student_.run(position, {0}, 0);
    if (own.proved) return {own.best};

    const Move move = trusted_move(position, own.best, budget.monitor);
    const std::scoped_lock lock(tutor_.mutex_);
    tutor_.mistaken_[position] = move != own.best;
    tutor_.notes_[position].played = move;
    return {move};
  }

  Move trusted_move(const Position& position, Move first_choice, const Monitor& monitor) {
    constexpr int kChoices = 4;
    constexpr int kTimesLonger = 10;
    if (is_trusted(position, first_choice, monitor)) return first_choice;
    if (const std::optional<Move> sure = notes_on(position).sure) return *sure;
    const SymmetricMoves symmetric(game_, position);
    const std::vector<MoveReport> choices = student_.report_moves();
    for (const MoveReport& choice : choices | std::views::take(kChoices)) {
      if (const Move move = symmetric.stand_in(choice.move); is_trusted(position, move, monitor))
        return move;
    }
    return search(position, kTimesLonger * tutor_.simulations_, monitor).best;
  }

  bool is_trusted(const Position& position, Move move, const Monitor& monitor) {
    const Notes known = notes_on(position);
    if ((known.good | known.bad).contains(move)) return !known.bad.contains(move);
    const Position next = game_.play(position, move);
    const std::optional<Outcome> outcome = game_.outcome(next);
    const Chances for_opponent =
        outcome ? Chances::certain(*outcome) : search(next, tutor_.simulations_, monitor).chances;
    const bool good = for_opponent.loss() > kChanceToTrust;
    const std::scoped_lock lock(tutor_.mutex_);
    Notes& notes = tutor_.notes_[position];
    (good ? notes.good : notes.bad).insert(move);
    return good;
  }

  SearchResult search(const Position& position, int simulations, const Monitor& monitor) {
    checker_.forget();
    const SearchResult result =
        checker_.run(position, {.nodes = simulations, .monitor = monitor}, 0);
    monitor.throw_if_stopped();
    return result;
  }

  Notes notes_on(const Position& position) const {
    const std::scoped_lock lock(tutor_.mutex_);
    return tutor_.notes_[position];
  }

  Tutor& tutor_;
  const Game& game_;
  std::unique_ptr<Evaluator> student_network_, tutor_network_;
  Search student_, checker_;
};

Tutor::Tutor(const Game& game, Model model, int simulations, int threads,
             std::map<Position, Notes> notes)
    : game_(game),
      model_(std::move(model)),
      simulations_(simulations),
      threads_(threads),
      notes_(std::move(notes)) {}

Tutor::Review Tutor::review(const Model& student, const Monitor& monitor) {
  constexpr std::int64_t kMostPositions = 200'000;
  constexpr int kMostAudits = 20;
  AgentFactory agent = model_agent(game_, student, 0);
  agent.create = [&] { return std::make_unique<TutoredAgent>(*this, student); };
  const Budget budget{.nodes = kMostPositions,
                      .monitor = Monitor({[&] { return monitor.should_stop(); }})};
  Review review;
  for (int audits = 0; !review.is_won; ++audits) {
    mistaken_.clear();
    const AuditResult result = audit(game_, agent, {}, budget, threads_);
    review.is_won = result.proved;
    bool wiser = false;
    for (const History& escape : result.escapes) wiser = blame(escape, monitor) || wiser;
    if (!review.is_won && (!wiser || audits == kMostAudits)) return review;
  }
  for (const auto& [position, is_mistake] : mistaken_) {
    review.positions.push_back(position);
    review.mistakes += is_mistake ? 1 : 0;
  }
  return review;
}

// The tutor has trusted a bad move: the last of the game that a long search can better. Returns
// whether that is news.
bool Tutor::blame(History escape, const Monitor& monitor) {
  constexpr int kTimesLonger = 50;
  const auto network = make_line_network(game_, model_);
  Search search(game_, *network, {});
  while (!escape.moves().empty()) {
    escape.undo();
    const Position position = game_.symmetries().canonical(escape.position()).position;
    if (!mistaken_.contains(position)) continue;
    Notes& notes = notes_[position];
    search.forget();
    const SearchResult result =
        search.run(position, {.nodes = kTimesLonger * simulations_, .monitor = monitor}, 0);
    monitor.throw_if_stopped();
    if (result.chances.win < kChanceToTrust || result.best == notes.played) continue;
    const bool is_news = !notes.sure || !notes.bad.contains(notes.played);
    notes.bad.insert(notes.played);
    notes.sure = result.best;
    return is_news;
  }
  return false;
}

}  // namespace qubic
