#include "eval/report/game_link.h"

#include <fmt/ranges.h>

#include "engine/notation/notation.h"

namespace qubic {
namespace {

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char letter : text)
    encoded += std::isalnum(letter) != 0 || letter == '.' || letter == '-'
                   ? std::string(1, static_cast<char>(letter))
                   : fmt::format("%{:02X}", letter);
  return encoded;
}

}  // namespace

std::string link_to_game(std::string_view page, const History& history, std::string_view title) {
  const Game& game = history.game();
  const std::string start =
      history.start() == Position()
          ? ""
          : "&start=" + percent_encoded(format_position(game, history.start()));
  return fmt::format("{}#v=1&view=analysis&game={}{}&moves={}&title={}", percent_encoded(page),
                     percent_encoded(game.name()), start,
                     fmt::join(move_names(game, history.moves()), ","), percent_encoded(title));
}

}  // namespace qubic
