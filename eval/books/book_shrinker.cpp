#include "eval/books/book_shrinker.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "support/core/bytes.h"

namespace qubic {
namespace {

constexpr std::size_t kMostGraphBytes = 600 * kMegabyte;

Planner::Options options_for_pass(int pass, const Deadline& deadline) {
  // Quickly down to a share at which plans pay, and from there slowly towards none.
  const double share = 1.2 * std::pow(0.85, pass) + 0.4 / (1 + pass / 50.0);
  return {.share_of_guess = static_cast<float>(share),
          .moves_per_entry = 10 * std::pow(1.2, std::min(pass, 100)),
          .most_bytes = kMostGraphBytes,
          .deadline = deadline};
}

}  // namespace

BookShrinker::BookShrinker(const Game& game, const Position& start, Player winner,
                           std::unique_ptr<Evaluator> guide, std::uint64_t seed)
    : game_(game), start_(start), winner_(winner), graph_(game, std::move(guide)), rng_(seed) {}

void BookShrinker::start_from(const WinningMove& winning_move) {
  graph_.clear();
  strategy_ = {};
  roots_ = graph_.roots(start_, winner_);
  strategy_.add(roots_, [&](Node& node) -> Option& {
    return graph_.listed_option(node, winning_move(node.position));
  });
}

bool BookShrinker::make_a_pass(const Deadline& deadline,
                               const std::function<void()>& after_each_position) {
  constexpr int kMovesTried = 3;
  const auto before = std::pair(graph_.bytes(), entries());
  const std::vector<Node*> nodes = in_use();
  std::vector<Position> positions;  // Forgetting what is unused moves the nodes.
  for (const Node* const node : nodes) positions.push_back(node->position);
  planner_.start_pass(CostGuesses(nodes), options_for_pass(passes_++, deadline));
  for (const Position& position : positions) {
    if (deadline.has_passed()) break;
    if (graph_.bytes() > kMostGraphBytes) forget_what_is_unused();
    Node& node = graph_.node_for(position);
    if (node.uses == 0 || node.entries == 0) continue;
    MoveSet tried(node.chosen->move);
    while (tried.size() <= kMovesTried && try_another_move(node, tried, Polish::kYes)) {
    }
    after_each_position();
  }
  return std::pair(graph_.bytes(), entries()) != before;
}

// The graph's threat search is a short one, and the full one may spare a few more entries.
Book BookShrinker::book() const {
  ThreatSearch threats(game_);
  Book book;
  for (const Node* const node :
       in_use([&](const Node& each) { return !threats.find_win(each.position); })) {
    if (node->entries > 0) book[node->position] = node->chosen->move;
  }
  return book;
}

// Each after those below it.
std::vector<BookShrinker::Node*> BookShrinker::in_use(
    const std::function<bool(const Node&)>& is_needed) const {
  std::vector<Node*> nodes;
  std::unordered_set<const Node*> seen;
  const std::function<void(Node*)> visit = [&](Node* node) {
    if (!seen.insert(node).second || (is_needed && !is_needed(*node))) return;
    std::ranges::for_each(node->chosen->replies, std::ref(visit));
    nodes.push_back(node);
  };
  std::ranges::for_each(roots_, std::ref(visit));
  return nodes;
}

// False if no other is worth trying.
bool BookShrinker::try_another_move(Node& node, MoveSet& tried, Polish polish) {
  constexpr float kGainOfPolishing = 1.2F;
  Option& old = *node.chosen;
  const int before = entries();
  std::unordered_map<const Node*, Option*> old_choices;
  for (const Node* const left : strategy_.remove(old.replies)) old_choices[left] = left->chosen;
  const auto freed = static_cast<float>(before - entries());

  Option* const other =
      planner_.find_plan(node, tried, polish == Polish::kYes ? kGainOfPolishing * freed : freed);
  if (other != nullptr) {
    tried.insert(other->move);
    node.chosen = other;
    for (Node* const added :
         strategy_.add(other->replies, [](Node& next) -> Option& { return *next.cheapest; })) {
      if (polish == Polish::kNo || added->uses == 0) continue;
      MoveSet planned(added->chosen->move);
      try_another_move(*added, planned, Polish::kNo);
    }
    // Wandering among equals lets positions come to be shared.
    if (entries() < before || (entries() == before && rng_.below(2) == 0)) return true;
    strategy_.remove(other->replies);
  }
  node.chosen = &old;
  strategy_.add(old.replies, [&](Node& next) -> Option& { return *old_choices.at(&next); });
  return other != nullptr;
}

void BookShrinker::forget_what_is_unused() {
  Book moves;
  for (const Node* const node : in_use()) moves[node->position] = node->chosen->move;
  start_from([&](const Position& position) { return moves.at(position); });
}

}  // namespace qubic
