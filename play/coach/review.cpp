#include "play/coach/review.h"

#include <fmt/format.h>

#include "engine/notation/notation.h"
#include "play/coach/advice.h"
#include "play/coach/analysis.h"
#include "play/coach/reviewer.h"

namespace qubic {

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"ok", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Standing Review::standing_after(std::size_t plies, Player side) const {
  const Standing& standing = plies == 0 ? at_start : moves[plies - 1].after;
  const Player whose = plies == 0 ? history.start().mover() : moves[plies - 1].mover;
  return side == whose ? standing : standing.for_opponent();
}

bool Review::is_settled() const {
  if (defeat) return defeat->is_proved;
  return standing_after(moves.size(), Player::kFirst).proved.has_value();
}

std::string Review::defeat_text() const {
  if (!defeat) return "";
  const Game& game = history.game();
  const std::string loser = title_of(game, defeat->loser);
  const std::string_view doubt = defeat->is_proved ? "" : "probably ";
  if (!defeat->ply) {
    return fmt::format("{} was {}lost from the start, and the opponent {}never let the win go.",
                       loser, doubt, doubt);
  }
  return fmt::format("{} {}lost the game at turn {}, with the move {}.", loser, doubt,
                     *defeat->ply + 1, format_move(game, moves[*defeat->ply].move));
}

Review review_game(const History& history, const AgentFactory& analyst,
                   const ReviewOptions& options) {
  constexpr double kSecondsWithoutAWord = 0.5;
  constexpr double kSecondsForOtherMistakes = 3;
  const std::unique_ptr<SearchAgent> searcher = create_analyst(analyst, options.seed);
  Reviewer reviewer(history, *searcher, options);
  reviewer.look_at_every_position();
  if (options.seconds == 0) return reviewer.review();

  const Stopwatch watch;
  const auto time_left = [&] { return options.seconds - watch.seconds(); };
  reviewer.prove_the_defeat(std::min(time_left(), kSecondsWithoutAWord));
  if (const Review early = reviewer.review(); !early.is_settled() && time_left() > 0) {
    if (options.on_early_result) options.on_early_result(early);
    reviewer.prove_the_defeat(time_left());
  }
  if (time_left() > 0)
    reviewer.check_estimated_mistakes(std::min(time_left(), kSecondsForOtherMistakes));
  return reviewer.review();
}

}  // namespace qubic
