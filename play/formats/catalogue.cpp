#include "play/formats/catalogue.h"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <span>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

namespace iterators = boost::archive::iterators;

// Weights go as their bytes in Base64, which is exact, and half as long as decimals.
std::string text_of(std::span<const float> weights) {
  using Letter = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const auto* const bytes = reinterpret_cast<const char*>(weights.data());
  return {Letter(bytes), Letter(bytes + weights.size_bytes())};
}

void read_weights(const std::string& text, std::span<float> weights) {
  using Byte = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  if (text.size() * 6 / 8 != weights.size_bytes()) throw Failure("the page's models are damaged");
  std::copy_n(Byte(text.data()), weights.size_bytes(), reinterpret_cast<char*>(weights.data()));
}

// The weights for gravity are a third of a model, so they are left out where no game needs them.
std::vector<Tensor> carried_tensors(const Model& model, bool for_gravity) {
  WeightLayout layout = model.layout();
  if (for_gravity) return layout.all;
  for (const WeightLayout::Block& block : layout.blocks) {
    std::erase_if(layout.all, [&](const Tensor& tensor) {
      return tensor.name == block.above_to_cell.name || tensor.name == block.below_to_cell.name;
    });
  }
  return layout.all;
}

Json model_json(const Model& model, bool for_gravity) {
  Json weights;
  for (const Tensor& tensor : carried_tensors(model, for_gravity))
    weights.push_back(text_of(std::span(model.weights).subspan(tensor.offset, tensor.size())));
  return {{"game", model.rules.name()},
          {"width", model.shape.width},
          {"blocks", model.shape.blocks},
          {"gated", model.shape.gated},
          {"fits_any_board", model.shape.fits_any_board},
          {"for_gravity", for_gravity},
          {"weights", weights}};
}

Rules rules_of(const Json& item) { return Rules::parse(item.at("game").get<std::string>()); }

Model model_from(const Json& json) {
  Model model{
      .rules = rules_of(json),
      .shape = {json.at("width"), json.at("blocks"), json.at("gated"), json.at("fits_any_board")}};
  model.weights.resize(model.layout().size);
  std::size_t index = 0;
  for (const Tensor& tensor : carried_tensors(model, json.at("for_gravity"))) {
    read_weights(json.at("weights").at(index++),
                 std::span(model.weights).subspan(tensor.offset, tensor.size()));
  }
  return model;
}

bool is_general_first(const std::vector<Catalogue::Opponent>& opponents) {
  for (const Catalogue::Opponent& opponent : opponents) {
    if (const auto file = Spec(opponent.spec).text("file")) return file == Catalogue::kGeneral;
  }
  return false;
}

}  // namespace

Json Catalogue::to_json() const {
  Json json{{"games", Json::array()}, {"opponents", Json::array()}, {"models", Json::array()}};
  for (const Rules& rules : games) json["games"].push_back({{"game", rules.name()}});
  for (const auto& [rules, name, spec] : opponents)
    json["opponents"].push_back({{"game", rules.name()}, {"name", name}, {"spec", spec}});
  // An opponent may play with a model of another game.
  const bool is_gravity_played =
      std::ranges::any_of(opponents, [](const Opponent& each) { return each.rules.gravity; });
  for (const Model& model : models)
    json["models"].push_back(model_json(model, model.rules.gravity || is_gravity_played));
  for (const Model& model : general) json["general"].push_back(model_json(model, true));
  return json;
}

Catalogue Catalogue::from_json(const Json& json) {
  Catalogue catalogue;
  for (const Json& item : json.at("games")) catalogue.games.push_back(rules_of(item));
  for (const Json& item : json.at("opponents"))
    catalogue.opponents.push_back({rules_of(item), item.at("name"), item.at("spec")});
  for (const Json& item : json.at("models")) catalogue.models.push_back(model_from(item));
  for (const Json& item : json.at("general")) catalogue.general.push_back(model_from(item));
  return catalogue;
}

std::vector<Catalogue::Opponent> Catalogue::opponents_in(const Rules& rules) const {
  std::vector<Opponent> found = opponents;
  std::erase_if(found, [&](const Opponent& opponent) { return opponent.rules != rules; });
  return found;
}

ModelSource Catalogue::model_source() const {
  return {[this](const Rules& rules, const std::optional<std::string>& file) {
    if (file && file != kGeneral) return models[parse_integer(*file, 0, std::ssize(models) - 1)];
    const auto own = std::ranges::find(models, rules, &Model::rules);
    if (!file && own != models.end() && !is_general_first(opponents_in(rules))) return *own;
    const auto of_its_kind = std::ranges::find_if(general, [&](const Model& model) {
      return model.rules.is_misere_or_wild() == rules.is_misere_or_wild();
    });
    if (of_its_kind == general.end()) throw Failure("the page's models are damaged");
    return of_its_kind->transferred_to(rules);
  }};
}

}  // namespace qubic
