#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "eval/agents/installed_agents.h"
#include "web/page_file.h"

namespace qubic {
namespace {

ExitStatus run_web(const Arguments& arguments, const Context& /*context*/) {
  const Path file = arguments.html_path().value_or("play.html");
  PageFile page(shipped_directory("models"));
  for (const std::string& spec : arguments.all("agent")) {
    const std::optional<Rules> own_game =
        arguments.has("game") ? std::nullopt : game_of_models({spec});
    const Rules rules = own_game ? *own_game : arguments.rules();
    with_origin("--agent", [&] { page.add_opponent(rules, spec); });
  }
  if (arguments.has("game")) page.add_game(arguments.rules());
  if (page.catalogue().games.empty()) page.add_shipped_games();

  const std::string html = page.html(empty_web_page());
  publish_file(file, kWebPage, html);
  Json games = Json::array();
  for (const Rules& rules : page.catalogue().games) games.push_back(rules.name());
  fmt::print(
      "{}", arguments.json()
                ? json_line({{"file", file.string()}, {"bytes", html.size()}, {"games", games}})
                : fmt::format("Wrote {} ({:.1f} MB). Open it in a browser, or send it to anyone.\n",
                              printable(file.string()), static_cast<double>(html.size()) / 1e6));
  return ExitStatus::kDone;
}

}  // namespace

Command web_command() {
  return {
      "web",
      "Write one HTML file that plays, analyses and sets puzzles in a browser",
      {},
      {{"out", "FILE", "the page (default: play.html)"},
       {"agent", "SPEC", "an opponent to carry, with its game, instead of the shipped games", true},
       kGameFlag,
       kJsonFlag},
      run_web};
}

}  // namespace qubic
