#include "train/stored_run/run_source.h"

#include <cctype>

#include "support/core/text.h"
#include "train/stored_run/stored_run.h"

namespace qubic {

RunSource RunSource::named(const std::string& name, const ShippedConfigs& shipped) {
  const RunPaths run{name};
  if (run.holds_run() && !shipped.find(name)) return {run.config(), run.root};
  std::error_code unreadable;
  if (name.find(':') != std::string::npos && name.find('/') == std::string::npos &&
      !std::filesystem::exists(name, unreadable)) {
    RunSource source = for_game(Rules::parse(name), shipped);
    source.game = name;
    return source;
  }
  const Path config = shipped.resolve(name, "and holds no training run");
  const RunPaths beside{config.has_parent_path() ? config.parent_path() : "."};
  if (config.filename() == beside.config().filename() && beside.holds_run())
    return {config, beside.root};
  return {config, "runs" / config.stem()};
}

RunSource RunSource::for_game(const Rules& rules, const ShippedConfigs& shipped) {
  return {shipped.find(rules.file_name()), Path("runs") / rules.file_name()};
}

void RunSource::leave_config_of_game(const ShippedConfigs& shipped) {
  if (!config || config->parent_path() != shipped.folder) return;
  std::string name;
  settings().read("game", name);
  if (Rules::parse(name).file_name() != config->stem()) return;
  config.reset();
  game = name;
}

Path RunSource::directory_for(std::string network) const {
  if (config == RunPaths{directory}.config()) return directory;
  std::erase_if(network, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return directory.string() + "-" + lower_case(network);
}

Settings RunSource::settings() const {
  Settings settings = config ? load_settings(*config) : Settings();
  if (game) settings.assign("game", *game, "game");
  return settings;
}

}  // namespace qubic
