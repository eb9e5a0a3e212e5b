#include "api/host/host.h"

#include "eval/installed/installed_agents.h"
#include "play/levels/levels.h"
#include "support/core/bytes.h"
#include "support/system/cores.h"
#include "support/system/parallel.h"

namespace qubic {

Context Host::open(const Options& options, Monitor monitor) {
  if (options.has("log")) log_ = std::make_shared<ProtocolLog>(*options.text("log"));
  const Path models = shipped("models");
  return {.agents = with_levels(installed_agents(models, log_), model_files(models)),
          .monitor = std::move(monitor),
          .cores = available_cores(),
          .run_threads = run_on_threads,
          .game_of_models = game_of_models,
          .host = this};
}

void Host::close() const {
  if (log_) log_->require_whole();
}

Path Host::shipped(std::string_view name) const {
  return std::filesystem::weakly_canonical(shipped_files_ / name);
}

std::string Host::empty_web_page() const {
  const Path file = shipped("web") / "page.html";
  if (!std::filesystem::exists(file)) {
    throw Failure(
        "this qubic was built without the web page, which needs Emscripten from conda-forge. "
        "Put micromamba, mamba or conda on PATH, and run scripts/qubic web or scripts/install in a "
        "checkout");
  }
  return read_file(file, 64 * kMegabyte);
}

Option log_option() {
  return Option::text("log", "FILE", "add every line to and from outside engines to this file");
}

}  // namespace qubic
