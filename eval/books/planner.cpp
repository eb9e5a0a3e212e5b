#include "eval/books/planner.h"

#include <algorithm>

namespace qubic {
namespace {

constexpr float kHopeless = 1e9F;
constexpr float kMarkUpPerDoubt = 0.15F;
constexpr float kShareOfDefencesLeft = 0.7F;  // After a quiet move, by the threat search.
constexpr float kPastSecondBest = 1.1F;       // Saves going back and forth between two moves.
constexpr float kPastRounding = 1.001F;

bool is_proved(const StrategyGraph::Option& option) {
  return option.state == StrategyGraph::Option::State::kListed &&
         std::ranges::all_of(option.replies, &StrategyGraph::Node::is_proved);
}

}  // namespace

void Planner::start_pass(const CostGuesses& guesses, Options options) {
  guesses_ = guesses;
  options_ = std::move(options);
}

bool Planner::must_stop() const {
  return moves_left_ <= 0 || graph_.bytes() > options_.most_bytes || options_.deadline.has_passed();
}

Planner::Option* Planner::find_plan(Node& node, MoveSet barred, float limit) {
  ++survey_;
  moves_left_ = options_.moves_per_entry * limit;
  const Choice choice = deepen(node, barred, limit);
  return choice.is_proved && choice.cost <= limit ? choice.best : nullptr;
}

// Works on the cheapest move until it is proved, or all cost more than the limit.
Planner::Choice Planner::deepen(Node& node, MoveSet barred, float limit) {
  while (true) {
    const Choice choice = choose(node, barred);
    if (choice.best == nullptr || choice.is_proved || choice.cost > limit || must_stop())
      return choice;
    if (choice.best->state != Option::State::kListed) {
      graph_.examine(node, *choice.best);
      --moves_left_;
      continue;
    }
    Node& hardest = **std::ranges::max_element(choice.best->replies, {}, [](const Node* reply) {
      return reply->is_proved ? -1 : reply->cost;
    });
    const float to_spare = std::min(limit, kPastSecondBest * choice.second_cost) - choice.cost;
    settle(hardest,
           deepen(hardest, {},
                  kPastRounding * hardest.cost + to_spare - static_cast<float>(hardest.entries)));
  }
}

Planner::Choice Planner::choose(Node& node, MoveSet barred) {
  Choice choice{.cost = kHopeless, .second_cost = kHopeless};
  for (Option& option : graph_.options(node)) {
    if (barred.contains(option.move)) continue;
    const float cost = cost_of(node, option);
    choice.second_cost = std::min(choice.second_cost, std::max(cost, choice.cost));
    if (cost >= choice.cost) continue;
    choice.cost = cost;
    choice.best = &option;
  }
  choice.is_proved = choice.best != nullptr && is_proved(*choice.best);
  return choice;
}

float Planner::cost_of(const Node& node, const Option& option) {
  const float share = options_.share_of_guess;
  const float doubt = 1 + kMarkUpPerDoubt * option.doubt;
  switch (option.state) {
    case Option::State::kFails:
      return kHopeless;
    case Option::State::kUntried:
      return share * guesses_->of(node) * doubt;
    case Option::State::kQuiet:
      return std::max(1.0F, share * guesses_->at_ply(node.position.ply() + 2)) *
             static_cast<float>(option.defences) * doubt * kShareOfDefencesLeft;
    case Option::State::kListed:
      break;
  }
  float cost = 0;
  for (Node* const reply : option.replies) {
    survey(*reply);
    cost += reply->cost;
  }
  return cost;
}

void Planner::survey(Node& node) {
  if (std::exchange(node.survey, survey_) == survey_) return;
  node.is_proved = node.uses > 0;
  if (node.is_proved) {
    node.cost = 0;
  } else if (node.options.empty()) {
    node.cost = static_cast<float>(node.entries) + options_.share_of_guess * guesses_->of(node);
  } else {
    settle(node, choose(node, {}));
  }
}

void Planner::settle(Node& node, const Choice& choice) const {
  node.cost = static_cast<float>(node.entries) + choice.cost;
  node.is_proved = choice.is_proved;
  node.cheapest = choice.best;
}

}  // namespace qubic
