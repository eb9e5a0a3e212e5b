#include "web/bridge/bridge.h"

#include <map>

#include "play/levels/levels.h"
#include "web/bridge/requests.h"

namespace qubic {
namespace {

Json list_games(const Catalogue& catalogue) {
  Json names = Json::array();
  for (const Rules& rules : catalogue.games) names.push_back(rules.name());
  return names;
}

Json dispatch(const Json& fields, const Catalogue& catalogue, const Context& context) {
  const std::map<std::string, Json (*)(const PageRequest&)> handlers{
      {"game", describe_game},       {"position", describe_position}, {"match", continue_match},
      {"analyze", analyze_position}, {"review", review_moves},        {"puzzle", find_puzzle},
      {"attempt", try_puzzle_move},  {"export", export_game}};
  const std::string topic = fields.at("topic");
  if (topic == "games") return list_games(catalogue);
  if (topic == "import") return import_game(fields);
  const Game game(fields.at("game").get<std::string>());
  return handlers.at(topic)({fields, game, catalogue, context});
}

}  // namespace

Bridge::Bridge(Catalogue catalogue)
    : catalogue_(std::move(catalogue)),
      context_{with_levels(built_in_agents(catalogue_.model_source()), catalogue_.model_source())} {
}

std::string Bridge::answer(std::string_view request) const {
  try {
    if (request.size() > kLongestLine) throw InputError("it is too long to be a game");
    return json_line({{"answer", dispatch(parse_json_object(request), catalogue_, context_)}});
  } catch (const std::exception& error) {
    return json_line({{"error", error.what()}});
  }
}

}  // namespace qubic
