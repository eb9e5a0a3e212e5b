#include "tests/fuzz/targets.h"

#include "api/engines/gomocup_engine.h"
#include "api/engines/ugi_engine.h"
#include "engine/certificate/verify.h"
#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/agents/built_in_agents.h"
#include "eval/positions/position_file.h"
#include "eval/statistics/sprt.h"
#include "eval/tournament/time_control.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"
#include "support/system/command_line.h"
#include "support/system/text_file.h"

namespace qubic::test {
namespace {

template <typename Action>
void may_refuse(Action action) {
  try {
    action();
  } catch (const InputError&) {
    return;
  }
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

}  // namespace

// A game's name on the first line, then positions or moves.
void fuzz_notation(std::string_view input) {
  may_refuse([&] {
    const std::vector<std::string_view> lines = split(input, '\n');
    const Game game(lines[0]);
    require(Rules::parse(game.name()) == game.rules(), "a game's name reads back");
    History history(game);
    for (const std::string_view line : lines) {
      may_refuse([&] { history = History(game, parse_position(game, line)); });
      may_refuse([&] { play_moves(history, line); });

      std::optional<Position> again;
      may_refuse([&] { again = parse_position(game, format_position(game, history.position())); });
      require(again == history.position(), "a reached position reads back");
    }
  });
}

// A game's name on the first line, then a file of positions.
void fuzz_positions(std::string_view input) {
  may_refuse([&] {
    const std::string_view name = input.substr(0, input.find('\n'));
    const Game game(name);
    const std::string_view file = input.substr(name.size());
    may_refuse([&] { read_history(game, file); });
    for (const RowUse use :
         {RowUse::kOpening, RowUse::kOpeningInOffsets, RowUse::kTest, RowUse::kBook}) {
      may_refuse([&] {
        read_rows(game, file, "fuzz", use, [&](const PositionRow& row) {
          const History& start = row.start;
          require(!start.is_over() && (row.best - game.legal_moves(start.position())).empty(),
                  "a row lists legal moves");
          std::optional<Position> again;
          may_refuse([&] {
            again = read_history(game, format_position(game, start.start()) + " " +
                                           format_moves(game, start.moves()))
                        .position();
          });
          require(again == start.position(), "a row reads back");
        });
      });
    }
  });
}

void fuzz_spec(std::string_view input) {
  may_refuse([&] { parse_time_control(input); });
  may_refuse([&] { Sprt::parse(input); });
  may_refuse([&] {
    Spec spec(input);
    if (const auto name = spec.text("name")) {
      require(Spec("a:name=" + Spec::quote_value(*name)).text("name") == name,
              "a quoted value reads back");
    }
    if (const auto command = spec.text("command")) split_command(*command);
    spec.integer("sims", 0, 1000);
    spec.real("movetime", 1, 1000);
    spec.on_or_off("threats");
    spec.finish();
  });
}

void fuzz_ugi(std::string_view input) {
  const AgentRegistry agents = built_in_agents({});
  UgiEngine engine(
      agents, {}, Rules::parse("tic-tac-toe"), "heuristic", 1, [](const std::string& line) {
        require(line.find('\n') == std::string::npos, "an answer is one line");
        require(!line.starts_with("bestmove") || words(line).size() == 2, "bestmove has two words");
      });
  for (const std::string_view line : split(input, '\n')) {
    if (!engine.handle(line)) break;
  }
  engine.finish_search();
}

void fuzz_gomocup(std::string_view input) {
  const AgentRegistry agents = built_in_agents({});
  int answers = 0;
  GomocupEngine engine(agents, {}, "heuristic", 1, [&](const std::string& line) {
    require(++answers == 1 && line.find('\n') == std::string::npos, "an answer is one line");
  });
  for (const std::string_view line : split(input, '\n')) {
    answers = 0;
    if (!engine.handle(line)) break;
  }
}

void fuzz_certificate(std::string_view input) {
  may_refuse([&] {
    const Certificate certificate = Certificate::parse(plain_text(input, "fuzz"), "fuzz");
    try {
      verify(certificate);
    } catch (const Failure&) {
      return;
    }
    require(certificate.rules != Rules::parse("tic-tac-toe") || certificate.start != Position(),
            "a drawn game has no winner");
  });
}

}  // namespace qubic::test
