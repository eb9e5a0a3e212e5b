
#include "tests/helpers/properties.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

RC_GTEST_PROP(Notation, WhatIsWrittenReadsBack, (std::uint64_t seed)) {
  const Game game(*rc::gen::elementOf(all_game_names()));
  RC_ASSERT(Rules::parse(game.name()) == game.rules());
  Rng rng(seed);
  for (History history(game); !history.is_over();) {
    const Move move = random_move(game.legal_moves(history.position()), rng);
    RC_ASSERT(parse_move(game, history.position(), format_move(game, move)) == move);
    history.play(move);
    RC_ASSERT(parse_position(game, format_position(game, history.position())) ==
              history.position());
  }
}

TEST(Notation, PositionsHaveTheDocumentedForm) {
  const auto written = [](const char* name, const char* moves) {
    const Game game(name);
    return format_position(game, after(game, moves));
  };
  EXPECT_EQ(written("qubic", "111"),
            "x.............../................/................/................ o");
  EXPECT_EQ(written("tic-tac-pro", "2 2"), ".o......./.x......./......... o");
  EXPECT_EQ(written("tic-tac-toe:gravity", "1 1"), "...o..x.. x");
  EXPECT_EQ(written("tic-tac-toe:wild", "23o"), ".....o... o");
}

TEST(Notation, InputTakesWhatPeopleType) {
  const Game qubic("qubic");
  for (const char* typed : {"233", " 2 3 3 ", "2,3,3", "(2, 3, 3)"}) {
    EXPECT_EQ(format_move(qubic, parse_move(qubic, {}, typed)), "233");
  }
  const Game wild(" Tic-Tac-Toe: WILD ");
  EXPECT_EQ(format_move(wild, parse_move(wild, {}, "2 3 O")), "23o");
  EXPECT_EQ(format_position(wild, parse_position(wild, " XX....... ")), "xx....... x");
}

TEST(Notation, BadMovesAreRefusedWithTheReason) {
  const auto reason = [](const char* name, const char* moves) {
    return refusal([&] { after(Game(name), moves); });
  };
  EXPECT_THAT(reason("qubic", "111 111"), HasSubstr("111 is taken"));
  for (const char* move : {"115", "011", "11", "1111", "-11", "abc"}) {
    EXPECT_THAT(reason("qubic", move), HasSubstr("each from 1 to 4"));
  }
  EXPECT_THAT(reason("tic-tac-pro", "5 5 5 5"), HasSubstr("column 5 is full"));
  EXPECT_THAT(reason("score-four", "17"), HasSubstr("from 1 to 16"));
  EXPECT_THAT(reason("tic-tac-toe:wild", "22"), HasSubstr("then x or o"));
  EXPECT_THAT(reason("tic-tac-toe", "11 21 12 22 13 23"), HasSubstr("after the game's end"));
}

TEST(Notation, ImpossiblePositionsAreRefusedWithTheReason) {
  const auto reason = [](const char* name, const char* text) {
    return refusal([&] { parse_position(Game(name), text); });
  };
  EXPECT_THAT(reason("tic-tac-toe", "xx......."), HasSubstr("has 2 marks"));
  EXPECT_THAT(reason("tic-tac-toe", "x........ x"), HasSubstr("o's turn"));
  EXPECT_THAT(reason("tic-tac-toe", "xxxooo..."), HasSubstr("went on after"));
  EXPECT_THAT(reason("tic-tac-toe", "x......."), HasSubstr("8 cells"));
  EXPECT_THAT(reason("tic-tac-toe:gravity", "x........"), HasSubstr("nothing under it"));
  EXPECT_THAT(reason("tic-tac-toe:gravity", "...x..o.."), HasSubstr("no order of turns"));
}

TEST(Rules, BadNamesAreRefusedWithTheReason) {
  const auto reason = [](const char* name) { return refusal([&] { Rules::parse(name); }); };
  EXPECT_THAT(reason("qubik"), HasSubstr("did you mean 'qubic'"));
  EXPECT_THAT(reason("qubic:misere"), HasSubstr("takes no options"));
  EXPECT_THAT(reason("tic-tac-toe:size=6"), HasSubstr("from 3 to 5"));
  EXPECT_THAT(reason("tic-tac-toe:line=4"), HasSubstr("does not fit"));
}

}  // namespace qubic::test
