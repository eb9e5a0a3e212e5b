// Analysis, reviews and puzzles: the commands' JSON, and what the page needs to draw it.

#include "api/coaching/coaching.h"
#include "api/coaching/coach_json.h"
#include "engine/notation/notation.h"
#include "play/coach/puzzle_attempt.h"
#include "web/bridge/board_json.h"
#include "web/bridge/requests.h"

namespace qubic {

Json analyze_position(const PageRequest& request) {
  const Position position = request.history().position();
  if (request.game.outcome(position)) throw InputError("the game is over");
  AnalysisJob job(request.with_options(analyze_operation().options), request.game);
  job.options.simulations = request.fields.at("simulations").get<std::int64_t>();
  job.options.values_every_move = request.fields.at("every_move");
  const Findings findings = analyze(request.game, job.analyst, position, job.options);
  Json json = findings_json(findings, job.analyst.spec);
  json["line"] = steps_json(request.game, position,
                            findings.forced_sequence.empty() ? findings.analysis.expected_line
                                                             : findings.forced_sequence);
  return json;
}

Json review_moves(const PageRequest& request) {
  const ReviewJob job(request.with_options(review_options()), request.game);
  const Review review = review_game(request.history(), job.analyst, job.options);
  Json json = review_json(review, job.analyst.spec);
  json["defeat"] = review.defeat_text();
  json["is_settled"] = review.is_settled();
  return json;
}

Json find_puzzle(const PageRequest& request) {
  const Game& game = request.game;
  PuzzleJob job(request.with_options(puzzle_operation().options), game);
  const Puzzle puzzle = job.finder.next(job.wish);
  Json json = puzzle_json(game, puzzle);
  json["misfit"] = job.wish.misfit_text(game, puzzle);
  json["task"] = puzzle.task(game);
  json["view"] = view_json(History(game, puzzle.position));
  json["solution"] = steps_json(game, puzzle.position, puzzle.solution);
  return json;
}

Json try_puzzle_move(const PageRequest& request) {
  constexpr std::array kResults{"right", "solved", "wrong"};
  const Game& game = request.game;
  History history = request.history();
  const Position position = history.position();
  History solution(game, position);
  play_moves(solution, request.text("solution"));
  Puzzle rest{.theme = Theme::kThreats, .position = position, .solution = solution.moves()};
  if (history.moves().empty()) {
    rest.theme = static_cast<Theme>(parse_choice("theme", request.text("theme"), theme_names()));
    for (const std::string name : request.fields.at("right_moves"))
      rest.right_moves.insert(parse_move(game, position, name));
  }

  PuzzleAttempt attempt(game, rest);
  const Move move = parse_move(game, position, request.text("move"));
  const PuzzleAttempt::Answer answer = attempt.play(move);
  for (const Move played : attempt.history().moves()) history.play(played);
  return {{"result", kResults[static_cast<std::size_t>(answer.result)]},
          {"text", answer.text},
          {"refutation", steps_json(game, game.play(position, move), answer.refutation)},
          {"view", view_json(history)},
          {"solution", steps_json(game, history.position(), attempt.solution())}};
}

}  // namespace qubic
