#include "play/formats/catalogue.h"

#include <algorithm>
#include <bit>

#include "support/core/text.h"

namespace qubic {
namespace {

// Weights go as their bits, which is exact, and shorter than their decimals.
Json model_json(const Model& model) {
  Json weights = Json::array();
  for (const float weight : model.weights) weights.push_back(std::bit_cast<std::uint32_t>(weight));
  return {{"game", model.rules.name()},
          {"width", model.shape.width},
          {"blocks", model.shape.blocks},
          {"gated", model.shape.gated},
          {"fits_any_board", model.shape.fits_any_board},
          {"weights", std::move(weights)}};
}

Rules rules_of(const Json& item) { return Rules::parse(item.at("game").get<std::string>()); }

Model model_from(const Json& json) {
  Model model{
      .rules = rules_of(json),
      .shape = {json.at("width"), json.at("blocks"), json.at("gated"), json.at("fits_any_board")}};
  for (const Json& bits : json.at("weights"))
    model.weights.push_back(std::bit_cast<float>(bits.get<std::uint32_t>()));
  return model;
}

}  // namespace

Json Catalogue::to_json() const {
  Json json{{"games", Json::array()}, {"opponents", Json::array()}, {"models", Json::array()}};
  for (const Rules& rules : games) json["games"].push_back({{"game", rules.name()}});
  for (const auto& [rules, name, spec] : opponents)
    json["opponents"].push_back({{"game", rules.name()}, {"name", name}, {"spec", spec}});
  for (const Model& model : models) json["models"].push_back(model_json(model));
  return json;
}

Catalogue Catalogue::from_json(const Json& json) {
  Catalogue catalogue;
  for (const Json& item : json.at("games")) catalogue.games.push_back(rules_of(item));
  for (const Json& item : json.at("opponents"))
    catalogue.opponents.push_back({rules_of(item), item.at("name"), item.at("spec")});
  for (const Json& item : json.at("models")) catalogue.models.push_back(model_from(item));
  return catalogue;
}

std::vector<Catalogue::Opponent> Catalogue::opponents_in(const Rules& rules) const {
  std::vector<Opponent> found = opponents;
  std::erase_if(found, [&](const Opponent& opponent) { return opponent.rules != rules; });
  return found;
}

ModelSource Catalogue::model_source() const {
  return {.ships =
              [this](const Rules& rules) {
                return std::ranges::count(models, rules, &Model::rules) > 0;
              },
          .load =
              [this](const Rules& rules, const std::optional<std::string>& file) {
                return file ? models[parse_integer(*file, 0, std::ssize(models) - 1)]
                            : *std::ranges::find(models, rules, &Model::rules);
              }};
}

}  // namespace qubic
