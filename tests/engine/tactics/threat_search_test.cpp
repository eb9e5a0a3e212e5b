#include "engine/tactics/threat_search.h"

#include "engine/certificate/verify.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// The definition, with nothing clever: can the mover win in `moves` moves that all threaten?
bool wins_by_threats(const Game& game, const Position& position, int moves) {
  if (!game.winning_moves(position).empty()) return true;
  if (moves == 1) return false;
  for (const Move move : game.legal_moves(position)) {
    const Position next = game.play(position, move);
    const MoveSet blocks = game.blocking_moves(next);
    if (blocks.empty() || !game.winning_moves(next).empty()) continue;
    if (wins_by_threats(game, game.play(next, blocks[0]), moves - 1)) return true;
  }
  return false;
}

}  // namespace

TEST(ThreatSearch, AgreesWithEveryReferencePositionAndItsWinsPlayOut) {
  const Game game("qubic");
  ThreatSearch search(game);
  const auto rows = labelled_positions(game, source_file("tests/data/forced-wins.tsv"));
  ASSERT_EQ(rows.size(), 1000);
  for (const auto& [position, label] : rows) {
    const auto win = search.find_win(position);
    ASSERT_EQ(win.has_value(), label == "yes") << format_position(game, position);
    if (!win) continue;
    History history(game, position);
    play_moves(history, format_moves(game, search.with_blocks(position, *win)));
    EXPECT_EQ(history.outcome_for(position.mover()), Outcome::kWin);
  }
}

TEST(ThreatSearch, ALimitedSearchInventsNoWinAndMissesFew) {
  const Game game("qubic");
  const auto rows = labelled_positions(game, source_file("tests/data/forced-wins.tsv"));
  for (const auto& [shortcut, most_missed] :
       {std::pair{ThreatShortcut::kOneOrder, 10}, {ThreatShortcut::kNoIdleThreats, 2}}) {
    ThreatSearch search(game, shortcut);
    int missed = 0;
    for (const auto& [position, label] : rows) {
      const auto win = search.find_win(position, 1'000'000);
      missed += !win && label == "yes" ? 1 : 0;
      if (!win) continue;
      EXPECT_TRUE(forces_win(game, position, win->moves()));
    }
    EXPECT_LE(missed, most_missed);
  }
}

TEST(ThreatSearch, FindsTheShortestWinInEveryGame) {
  constexpr int kMostMoves = 4;
  Rng rng(2);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    ThreatSearch search(game);
    for (int trial = 0; trial < 100; ++trial) {
      const Position position =
          random_position(game, rng.below(game.board().cell_count() / 2), rng);
      const auto win = search.find_shortest_win(position);
      for (int moves = 1; moves <= kMostMoves; ++moves) {
        ASSERT_EQ(win && std::ssize(win->moves()) <= moves, wins_by_threats(game, position, moves))
            << name << " " << format_position(game, position);
      }
    }
  }
}

TEST(ThreatSearch, ADefenceThatASequenceRefutesReallyLoses) {
  Rng rng(3);
  int refuted = 0;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    ThreatSearch search(game);
    for (int trial = 0; trial < 100; ++trial) {
      const Position position =
          random_position(game, rng.below(game.board().cell_count() / 2), rng);
      const MoveSet moves = game.legal_moves(position);
      const Position next = game.play(position, random_move(moves, rng));
      const auto win = game.outcome(next) ? std::nullopt : search.find_win(next);
      if (!win) continue;
      for (const Move move : search.refuted_by(position, moves, *win)) {
        ASSERT_FALSE(game.outcome(game.play(position, move)));
        ASSERT_TRUE(search.find_win(game.play(position, move))) << name;
        ++refuted;
      }
    }
  }
  EXPECT_GT(refuted, 1000);
}

TEST(ThreatSearch, ASequenceRefutesJustTheDefencesAfterWhichTheVerifierAcceptsIt) {
  Rng rng(4);
  std::map<bool, int> seen;
  for (const char* name : {"qubic", "grid:9x9,line=5", "grid:6x6,line=4", "score-four"}) {
    const Game game(name);
    ThreatSearch search(game);
    for (int trial = 0; trial < 300; ++trial) {
      const Position position = random_position(game, 8 + rng.below(16), rng);
      if (!game.winning_moves(position).empty()) continue;
      const MoveSet moves = game.legal_moves(position);
      auto win = search.find_win(game.play(position, random_move(moves, rng)), 2000);
      if (!win) continue;
      win->pop_back();
      const MoveSet refuted = search.refuted_by(position, moves, *win);
      for (const Move move : moves) {
        ASSERT_EQ(refuted.contains(move), forces_win(game, game.play(position, move), win->moves()))
            << name << " " << format_position(game, position) << " " << format_move(game, move);
        ++seen[refuted.contains(move)];
      }
    }
  }
  EXPECT_GT(std::min(seen[true], seen[false]), 1000);
}

}  // namespace qubic::test
