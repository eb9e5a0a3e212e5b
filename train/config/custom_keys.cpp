#include "train/config/custom_keys.h"

#include "support/core/error.h"

namespace qubic {

bool asks_for_custom_network(Settings settings) {
  bool is_custom = false;
  settings.read("network.custom", is_custom);
  return is_custom;
}

bool is_key_of_line_network(const std::string& key) {
  return key == "also_games" || key == "start_from" || key == "network.width" ||
         key == "network.blocks" || key == "network.gates" || key == "self_play.evaluator" ||
         key == "training.hindsight" || key == "training.gradient" || key == "training.device" ||
         key.starts_with("drill.");
}

void fit_to_custom_network(TrainingConfig& config, const Settings& settings) {
  const auto refuse_if = [&](bool is_asked, const std::string& key, std::string_view advice) {
    if (is_asked)
      throw InputError("{}: it is only for qubic's own network. {}", settings.origin(key), advice);
  };
  refuse_if(!config.also_games.empty(), "also_games", "Yours learns one game in a run");
  refuse_if(!config.start_from.empty(), "start_from",
            "Yours starts from the weights that it has, which qubic.torch.restore can load");
  refuse_if(config.drill.rounds > 0, "drill.rounds", "Set it to 0");
  refuse_if(config.training.device != "cpu", "training.device",
            "Yours runs on the device that it is on");
  if (config.training.optimiser == "custom" && settings.has("training.weight_decay"))
    throw InputError("{}: give that to your optimiser instead",
                     settings.origin("training.weight_decay"));
  config.network = {};
  config.drill = {};
  config.self_play.evaluator = "own";
  config.training.gradient = "own";
  config.training.hindsight = false;
}

}  // namespace qubic
