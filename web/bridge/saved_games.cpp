// Games to and from the console's files.

#include "play/formats/saved_game.h"
#include "web/bridge/board_json.h"
#include "web/bridge/requests.h"

namespace qubic {

Json export_game(const PageRequest& request) {
  GameRecord record = request.record();
  for (const Player seat : {Player::kFirst, Player::kSecond}) {
    const Json& player = request.fields.at("cast").at(side_name(request.game, seat));
    record.players[index_of(seat)] = {player.at("spec"), player.at("name")};
  }
  return encode_saved_game(record);
}

Json import_game(const Json& fields) {
  const auto [game, record] =
      decode_saved_game({fields.at("text").get<std::string>(), fields.at("file_name")});
  Json json{
      {"game", game->name()}, {"view", view_json(record.history)}, {"seconds", Json::array()}};
  for (const MoveCost& cost : record.costs) json["seconds"].push_back(cost.seconds);
  for (const Player seat : {Player::kFirst, Player::kSecond}) {
    const auto& [spec, name] = record.players[index_of(seat)];
    json["cast"][side_name(*game, seat)] = {{"spec", spec}, {"name", name}};
  }
  return json;
}

}  // namespace qubic
