#include "eval/books/strategy_graph.h"

#include <algorithm>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr std::int64_t kNodesForASequence = 2000;

MoveSet choices_in(const Game& game, const Position& position) {
  return game.symmetries().distinct_moves(position, game.viable_moves(position));
}

}  // namespace

std::vector<StrategyGraph::Node*> StrategyGraph::roots(const Position& start, Player winner) {
  if (start.mover() != winner) return nodes_after(start, choices_in(game_, start));
  if (threats_.find_win(start, kNodesForASequence)) return {};
  return {&node_for(start)};
}

std::vector<StrategyGraph::Option>& StrategyGraph::options(Node& node) {
  if (!node.options.empty()) return node.options;
  const Position& position = node.position;
  const MoveSet moves = choices_in(game_, position);
  if (moves.empty()) return node.options;
  const PerMove<float> logits =
      guide_ ? guide_->evaluate(position).logits : line_count_logits(game_, position);
  float highest = logits[moves[0]];
  for (const Move move : moves) highest = std::max(highest, logits[move]);
  node.options.reserve(moves.size());
  for (const Move move : moves)
    node.options.push_back({.move = move, .doubt = highest - logits[move]});
  std::ranges::stable_sort(node.options, {}, &Option::doubt);
  bytes_ += node.options.size() * sizeof(Option);
  return node.options;
}

void StrategyGraph::examine(const Node& node, Option& option) {
  const bool is_untried =
      std::exchange(option.state, Option::State::kFails) == Option::State::kUntried;
  const Position next = game_.play(node.position, option.move);
  if (game_.outcome(next) || threats_.find_win(next, kNodesForASequence)) return;
  MoveSet defences = choices_in(game_, next);
  if (!defences.empty() && game_.outcome(game_.play(next, defences[0]))) return;  // A full board.

  if (const auto parries = threats_.parries(next, defences, kNodesForASequence)) {
    defences = *parries;
  } else if (is_untried) {
    option.state = Option::State::kQuiet;
    option.defences = static_cast<std::uint8_t>(std::min(defences.size(), UINT8_MAX));
    return;
  }
  option.state = Option::State::kListed;
  option.replies = nodes_after(next, defences);
}

StrategyGraph::Option& StrategyGraph::listed_option(Node& node, Move move) {
  const Move stand_in = game_.symmetries().stand_ins(node.position)[move];
  Option& option = *std::ranges::find(options(node), stand_in, &Option::move);
  while (option.state < Option::State::kListed) examine(node, option);
  assert(option.state == Option::State::kListed);
  return option;
}

void StrategyGraph::clear() {
  nodes_.clear();
  bytes_ = 0;
}

std::vector<StrategyGraph::Node*> StrategyGraph::nodes_after(const Position& position,
                                                             MoveSet defences) {
  std::vector<Node*> nodes;
  for (const Move defence : threats_.safe_moves(position, defences, kNodesForASequence))
    nodes.push_back(&node_for(game_.play(position, defence)));
  bytes_ += nodes.capacity() * sizeof(void*);
  return nodes;
}

StrategyGraph::Node& StrategyGraph::node_for(const Position& position) {
  constexpr float kHopeWithoutAGuide = 0.9F;
  constexpr std::size_t kBytesOfHashing = 32;
  const Position canonical = game_.symmetries().canonical(position).position;
  const auto [found, is_new] = nodes_.try_emplace(canonical);
  Node& node = found->second;
  if (!is_new) return node;
  node.position = canonical;
  node.entries = game_.blocking_moves(canonical).empty() ? 1 : 0;
  node.hope = guide_ ? guide_->evaluate(canonical).chances.win : kHopeWithoutAGuide;
  bytes_ += sizeof(*found) + kBytesOfHashing;
  return node;
}

}  // namespace qubic
