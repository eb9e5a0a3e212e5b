#include "engine/certificate/certificate.h"

#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kNoMove = "-";

// A sequence is replayed in many positions, so a move names its cell even under gravity.
std::string placement_name(const Game& game, Move move) {
  const std::string_view mark = !game.rules().wild ? "" : game.mark_of(move) == 0 ? "x" : "o";
  return format_cell(game, game.cell_of(move)).append(mark);
}

std::string_view after_word(std::string_view word, std::string_view line) {
  if (!line.starts_with(word) || words(line)[0] != word)
    throw InputError("expected '{}', got {}", word, quote(line));
  return trim(line.substr(word.size()));
}

}  // namespace

CertificateReader::CertificateReader(std::string_view text, std::string_view file_name)
    : file_name_(file_name), lines_(text, file_name) {
  const auto read_header = [&](std::string_view word, auto read) {
    const std::string line = next_line();
    return with_origin(lines_.origin(), [&] { return read(after_word(word, line)); });
  };
  read_header(Certificate::kFormat.name, [](std::string_view version) {
    Certificate::kFormat.check_version(parse_integer(version, 1, 1'000'000));
  });
  claim_.rules = read_header("game", Rules::parse);
  const Game game(claim_.rules);
  claim_.start = read_header(
      "position", [&](std::string_view cells) { return parse_unfinished_position(game, cells); });
  claim_.winner = read_header("winner", [](std::string_view seat) {
    return static_cast<Player>(parse_choice("winner", seat, {"first", "second"}));
  });
  for (const int cell : BitsOf{game.board().all_cells()}) {
    for (int mark = 0; mark < (game.rules().wild ? 2 : 1); ++mark) {
      const Move move = game.move_at(cell, mark);
      moves_[placement_name(game, move)] = move;
    }
  }
}

std::optional<Certificate::Step> CertificateReader::next_step() {
  if (ended_) return std::nullopt;
  const std::string line = next_line();
  ended_ = line == "end";
  if (ended_) {
    if (lines_.next()) throw InputError("{}: there is more after the end", lines_.origin());
    return std::nullopt;
  }
  return with_origin(lines_.origin(), [&] {
    if (++steps_ > Certificate::kMostSteps)
      throw InputError("more than the limit of {} steps", with_commas(Certificate::kMostSteps));
    return parse_step(line);
  });
}

std::string CertificateReader::next_line() {
  if (const std::optional<std::string> line = lines_.next()) return keyword(*line);
  throw InputError("{}: cut off: the line 'end' is missing", file_name_);
}

Certificate::Step CertificateReader::parse_step(std::string_view line) const {
  const std::vector<std::string_view> parts = split(line, ';');
  Certificate::Step step{.line = lines_.number()};
  if (parts[0] != kNoMove) step.move = move_named(parts[0]);
  for (const std::string_view part : std::span(parts).subspan(1)) {
    if (part.empty()) continue;
    Certificate::Sequence& sequence = step.sequences.emplace_back();
    for (const std::string_view name : words(part)) sequence.push_back(move_named(name));
  }
  return step;
}

Move CertificateReader::move_named(std::string_view name) const {
  const auto found = moves_.find(name);
  if (found == moves_.end()) throw InputError("{} is not a cell of this game", quote(name));
  return found->second;
}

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
  CertificateReader reader(text, file_name);
  Certificate certificate = reader.claim();
  while (std::optional<Step> step = reader.next_step())
    certificate.steps.push_back(*std::move(step));
  return certificate;
}

}  // namespace qubic
