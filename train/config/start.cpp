#include "train/config/start.h"

#include "mcts/model_files/model_file.h"
#include "mcts/model_files/shipped_models.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr const char* kKey = "start_from";

std::string named_start(Settings settings) {
  std::string start;
  settings.read(kKey, start);
  return start;
}

std::map<std::string, Settings::Value> keys_of(NetworkShape shape) {
  return {{"network.width", std::int64_t{shape.width}},
          {"network.blocks", std::int64_t{shape.blocks}},
          {"network.gates", shape.gated}};
}

Model load_start(const Settings& settings, const Rules& rules, const Path& shipped_models) {
  if (starts_from_general(settings)) return load_model(general_model_in(shipped_models, rules));
  const Path file = expand_home(named_start(settings));
  refuse_name_of_shipped_model(shipped_models, file);
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable)) return load_model(file);
  throw InputError(R"(cannot find {}. Give the path of a model or a run, "general", or "")",
                   printable(file.string()));
}

}  // namespace

bool starts_from_general(const Settings& settings) {
  return keyword(named_start(settings)) == kGeneralStart;
}

std::shared_ptr<const Model> take_start(Settings& settings, const Rules& rules,
                                        const StartSources& sources) {
  if (named_start(settings).empty()) return nullptr;
  const std::string origin = settings.origin(kKey);
  std::shared_ptr<const Model> start;
  if (!sources.begun_with) {
    start = std::make_shared<Model>(
        with_origin(origin, [&] { return load_start(settings, rules, sources.shipped_models); }));
  }
  for (const auto& [key, value] : keys_of(start ? start->shape : *sources.begun_with)) {
    if (!settings.is_assigned(key) && (settings.is_assigned(kKey) || !settings.has(key)))
      settings.assign(key, value, origin);
  }
  return start;
}

void start_warm_if_it_helps(Settings& settings, const Rules& rules, double seconds) {
  constexpr int kMostCellsLearnedAtOnce = 16;
  // In a wild game, a small new network was behind after 20 seconds, and far ahead after 100.
  constexpr double kLongestWarmWildRun = 60;
  if (settings.has(kKey) || rules.cell_count() <= kMostCellsLearnedAtOnce) return;
  if (rules.wild && seconds > kLongestWarmWildRun) return;
  for (const auto& [key, value] : keys_of({})) {
    if (settings.has(key)) return;
  }
  settings.assign(kKey, std::string(kGeneralStart), kKey);
}

}  // namespace qubic
