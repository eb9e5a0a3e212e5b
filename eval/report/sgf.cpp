#include "eval/report/sgf.h"

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/core/version.h"

namespace qubic {
namespace {

constexpr std::string_view kSgfStart = "(;FF[4]GM[4]CA[UTF-8]AP[qubic:";
constexpr std::string_view kSgfCoordinates = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::string sgf_property(std::string_view name, std::string_view text) {
  std::string property = fmt::format("{}[", name);
  for (const char letter : printable(text)) {
    if (letter == ']' || letter == '\\') property += '\\';
    property += letter;
  }
  return property + ']';
}

std::string sgf_point(const Board& board, int cell) {
  const auto [cube, layer, row, column] = board.coordinates(cell);
  return {'[', kSgfCoordinates[column], kSgfCoordinates[row], ']'};
}

char sgf_colour(Player player) { return player == Player::kFirst ? 'B' : 'W'; }

std::string sgf_result(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome_for(Player::kFirst);
  if (outcome == Outcome::kDraw) return "0";
  const char* const how = !record.forfeit                            ? ""
                          : record.forfeit->reason == "lost on time" ? "T"
                                                                     : "F";
  return fmt::format("{}+{}", outcome == Outcome::kWin ? 'B' : 'W', how);
}

// The stones of an opening that was given as a board.
std::string sgf_setup(const Board& board, const Position& start) {
  if (start == Position()) return "";
  std::string setup;
  for (const Player side : {Player::kFirst, Player::kSecond}) {
    if (start.of(side) != 0) setup += {'A', sgf_colour(side)};
    for (const int cell : BitsOf{start.of(side)}) setup += sgf_point(board, cell);
  }
  return fmt::format("{}PL[{}]", setup, sgf_colour(start.mover()));
}

}  // namespace

void require_sgf_can_hold(const Rules& rules) {
  if (rules.dimensions() == 2 && !rules.wild && rules.longest_side() <= std::ssize(kSgfCoordinates))
    return;
  throw InputError("SGF holds flat boards with sides of up to {}, without wild, and not {}",
                   kSgfCoordinates.size(), rules.name());
}

std::string sgf_of_game(const GameRecord& record, std::int64_t number) {
  const Board& board = record.game().board();
  std::string text = fmt::format("{}{}]SZ[{}", kSgfStart, qubic_version(), board.columns());
  if (board.rows() != board.columns()) text += fmt::format(":{}", board.rows());
  text += ']' + sgf_property("RU", record.game().name()) +
          sgf_property("GN", fmt::format("Game {}", number)) +
          sgf_property("PB", record.name(Player::kFirst)) +
          sgf_property("PW", record.name(Player::kSecond)) +
          sgf_property("RE", sgf_result(record)) + sgf_setup(board, record.history.start());
  for (std::size_t ply = 0; ply < record.plies(); ++ply) {
    text += fmt::format(";{}{}", sgf_colour(record.mover_of(ply)),
                        sgf_point(board, record.history.moves()[ply].index()));
    if (ply < record.opening_plies()) text += "C[opening]";
  }
  return text + ")\n";
}

bool is_our_sgf(const Path& file) { return start_of_text(file).starts_with(kSgfStart); }

}  // namespace qubic
