#include "engine/certificate/certificate.h"

#include <fmt/ranges.h>

#include <map>

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kNoMove = "-";

// A sequence is replayed in many positions, so a move names its cell even under gravity.
std::string placement_name(const Game& game, Move move) {
  const std::string_view mark = !game.rules().wild                       ? ""
                                : move.index() < Move::kSecondMarkOffset ? "x"
                                                                         : "o";
  return format_cell(game, game.cell_of(move)).append(mark);
}

class CertificateReader {
 public:
  void read(std::string_view line, int number) {
    if (ended_) throw InputError("there is more after the end");
    switch (lines_read_++) {
      case 0:
        return read_format(line);
      case 1:
        return read_game(after_word("game", line));
      case 2:
        certificate_.start = parse_unfinished_position(*game_, after_word("position", line));
        return;
      case 3:
        return read_winner(after_word("winner", line));
      default:
        ended_ = line == "end";
    }
    if (!ended_) read_step(line, number);
  }

  Certificate finish() {
    if (!ended_) throw InputError("cut off: the line 'end' is missing");
    return std::move(certificate_);
  }

 private:
  static std::string_view after_word(std::string_view word, std::string_view line) {
    if (words(line)[0] != word) throw InputError("expected '{}', got {}", word, quote(line));
    return trim(line.substr(word.size()));
  }

  static void read_format(std::string_view line) {
    Certificate::kFormat.check_version(
        parse_integer(after_word(Certificate::kFormat.name, line), 1, 1'000'000));
  }

  void read_game(std::string_view name) {
    certificate_.rules = game_.emplace(name).rules();
    for (const int cell : BitsOf{game_->board().all_cells()}) {
      for (int mark = 0; mark < (game_->rules().wild ? 2 : 1); ++mark) {
        const Move move(cell + mark * Move::kSecondMarkOffset);
        moves_[placement_name(*game_, move)] = move;
      }
    }
  }

  void read_winner(std::string_view seat) {
    certificate_.winner = static_cast<Player>(parse_choice("winner", seat, {"first", "second"}));
  }

  Move move_named(std::string_view name) const {
    const auto found = moves_.find(name);
    if (found == moves_.end()) throw InputError("{} is not a cell of this game", quote(name));
    return found->second;
  }

  void read_step(std::string_view line, int number) {
    if (certificate_.steps.size() == Certificate::kMostSteps) {
      throw InputError("more than the limit of {} steps", with_commas(Certificate::kMostSteps));
    }
    const std::vector<std::string_view> parts = split(line, ';');
    Certificate::Step& step = certificate_.steps.emplace_back();
    step.line = number;
    if (parts[0] != kNoMove) step.move = move_named(parts[0]);
    for (const std::string_view part : std::span(parts).subspan(1)) {
      Certificate::Sequence& sequence = step.sequences.emplace_back();
      for (const std::string_view name : words(part)) sequence.push_back(move_named(name));
    }
  }

  Certificate certificate_;
  std::optional<Game> game_;
  std::map<std::string, Move, std::less<>> moves_;
  int lines_read_ = 0;
  bool ended_ = false;
};

}  // namespace

std::string Certificate::to_text() const {
  const Game game(rules);
  std::string text = fmt::format("{} {}\ngame {}\nposition {}\nwinner {}\n", kFormat.name,
                                 kFormat.version, game.name(), format_position(game, start),
                                 winner == Player::kFirst ? "first" : "second");
  for (const Step& step : steps) {
    text += step.move ? placement_name(game, *step.move) : kNoMove;
    for (const Sequence& sequence : step.sequences) {
      text += ';';
      for (const Move move : sequence) text += ' ' + placement_name(game, move);
    }
    text += '\n';
  }
  return text + "end\n";
}

Certificate Certificate::parse(std::string_view text, std::string_view file_name) {
  CertificateReader reader;
  for_each_line(lower_case(text), file_name,
                [&](std::string_view line, int number) { reader.read(line, number); });
  return with_origin(file_name, [&] { return reader.finish(); });
}

}  // namespace qubic
