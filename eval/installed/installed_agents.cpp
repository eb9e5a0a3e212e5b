#include "eval/installed/installed_agents.h"

#include "eval/books/book_file.h"
#include "eval/outside_engines/gomocup_agent.h"
#include "eval/outside_engines/ugi_agent.h"
#include "mcts/model_files/model_file.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

AgentFactory load_book_agent(const Path& shipped_books, const Game& game, Spec& spec) {
  const std::optional<std::string> file = spec.text("file");
  spec.finish();
  const Path shipped = shipped_books / (game.rules().file_name() + "-book.tsv");
  if (!file && !std::filesystem::exists(shipped))
    throw InputError("no book is shipped for {}; make one and give file=PATH", game.name());
  return book_agent(game, read_book(game, file ? expand_home(*file) : shipped));
}

}  // namespace

ModelSource model_files(const Path& shipped_models) {
  const auto shipped = [=](const Rules& rules) {
    return shipped_models / (rules.file_name() + ".h5");
  };
  return {.ships = [=](const Rules& rules) { return std::filesystem::exists(shipped(rules)); },
          .load =
              [=](const Rules& rules, const std::optional<std::string>& file) {
                return load_model(file ? expand_home(*file) : shipped(rules));
              }};
}

AgentRegistry installed_agents(const Path& shipped_models,
                               const std::shared_ptr<ProtocolLog>& log) {
  AgentRegistry agents = built_in_agents(model_files(shipped_models), run_on_threads);
  agents.add({"book", std::bind_front(load_book_agent, shipped_models)});
  agents.add({"ugi", std::bind_front(UgiAgent::load, log)});
  agents.add({"gomocup", std::bind_front(GomocupAgent::load, log)});
  return agents;
}

bool starts_a_program(std::string_view spec) {
  const Spec parsed(spec);
  return parsed.kind() == "ugi" || parsed.kind() == "gomocup";
}

std::optional<Rules> game_of_models(const std::vector<std::string>& specs) {
  for (const std::string& spec : specs) {
    const auto rules = with_origin("agent " + quote(spec), [&] {
      Spec parsed(spec);
      const std::optional<std::string> file =
          parsed.kind() == "model" || parsed.kind() == "level" ? parsed.text("file") : std::nullopt;
      const bool names_game = file && !parsed.on_or_off("transfer").value_or(false);
      return names_game ? std::optional(load_model(expand_home(*file)).rules) : std::nullopt;
    });
    if (rules) return rules;
  }
  return std::nullopt;
}

}  // namespace qubic
