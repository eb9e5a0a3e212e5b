#include "train/stored_run/run_source.h"

#include "train/stored_run/stored_run.h"

namespace qubic {

RunSource RunSource::named(const std::string& name, const ShippedConfigs& shipped) {
  const RunPaths run{name};
  if (run.holds_run() && !shipped.find(name)) return {run.config(), run.root};
  const Path config = shipped.resolve(name, "and holds no training run");
  const RunPaths beside{config.has_parent_path() ? config.parent_path() : "."};
  if (config.filename() == beside.config().filename() && beside.holds_run())
    return {config, beside.root};
  return {config, "runs" / config.stem()};
}

RunSource RunSource::for_game(const Rules& rules, const ShippedConfigs& shipped) {
  return {shipped.find(rules.file_name()), Path("runs") / rules.file_name()};
}

}  // namespace qubic
