#include "mcts/search/search_graph.h"

#include <map>

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(SearchGraph, FindsEveryPositionHoweverLargeItGrowsAndNoneOnceItIsCleared) {
  const Game game("qubic");
  SearchGraph graph(game, 1'000'000, 1);
  Rng rng(1);
  std::map<Position, const SearchNode*> newest;
  while (newest.size() < 70'000) {
    Position position;
    for (int ply = 0; ply < 4; ++ply)
      position = game.play(position, random_move(game.legal_moves(position), rng));
    newest[position] = &graph.add_node(0, position);
    if (graph.is_crowded(0)) graph.make_room();
  }
  for (const auto& [position, node] : newest) ASSERT_EQ(graph.find(position), node);
  graph.clear();
  for (const auto& [position, node] : newest) ASSERT_EQ(graph.find(position), nullptr);
}

}  // namespace qubic::test
