// Analysis, reviews and puzzles: the commands' JSON, and what the page needs to draw it.

#include "engine/rules/notation.h"
#include "play/coach/coach_json.h"
#include "play/coach/puzzle_attempt.h"
#include "play/coach/puzzle_finder.h"
#include "web/bridge/board_json.h"
#include "web/bridge/requests.h"

namespace qubic {
namespace {

AgentFactory analyst_for(const Request& request) {
  const std::string usual = default_analyst(request.agents, request.game.rules());
  return request.agents.load(request.game, request.fields.value("analyst", usual));
}

template <typename Choice>
std::optional<Choice> wished(const Request& request, const char* field,
                             const std::vector<std::string>& names) {
  const std::string name = request.text(field);
  if (name == "any") return std::nullopt;
  return static_cast<Choice>(parse_choice(field, name, names));
}

}  // namespace

Json analyze_position(const Request& request) {
  const Position position = request.history().position();
  if (request.game.outcome(position)) throw InputError("the game is over");
  const AgentFactory analyst = analyst_for(request);
  const Findings findings =
      analyze(request.game, analyst, position,
              {.nodes = request.fields.at("nodes"),
               .simulations = request.fields.at("simulations").get<std::int64_t>(),
               .values_every_move = request.fields.at("every_move")});
  Json json = findings_json(findings, analyst.spec);
  json["line"] = steps_json(request.game, position,
                            findings.forced_sequence.empty() ? findings.analysis.expected_line
                                                             : findings.forced_sequence);
  return json;
}

Json review_moves(const Request& request) {
  const AgentFactory analyst = analyst_for(request);
  const Review review =
      review_game(request.history(), analyst, {.seconds = request.fields.at("seconds")});
  Json json = review_json(review, analyst.spec);
  json["defeat"] = review.defeat_text();
  json["is_settled"] = review.is_settled();
  return json;
}

Json find_puzzle(const Request& request) {
  const Game& game = request.game;
  const AgentFactory player =
      request.agents.load(game, default_puzzle_player(request.agents, game.rules()));
  const PuzzleWish wish{wished<Theme>(request, "theme", theme_names()),
                        wished<Difficulty>(request, "difficulty", difficulty_names())};
  const Puzzle puzzle =
      PuzzleFinder(game, player, request.agents.guide(game), request.fields.at("seed")).next(wish);
  Json json = puzzle_json(game, puzzle);
  json["misfit"] = wish.misfit_text(game, puzzle);
  json["task"] = puzzle.task(game);
  json["view"] = view_json(History(game, puzzle.position));
  json["solution"] = steps_json(game, puzzle.position, puzzle.solution);
  return json;
}

Json try_puzzle_move(const Request& request) {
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
