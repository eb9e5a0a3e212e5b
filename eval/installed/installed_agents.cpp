#include "eval/installed/installed_agents.h"

#include "eval/books/book_file.h"
#include "eval/outside_engines/gomocup_agent.h"
#include "eval/outside_engines/ugi_agent.h"
#include "mcts/model_files/model_file.h"
#include "mcts/model_files/shipped_models.h"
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
  return {[=](const Rules& rules, const std::optional<std::string>& file) {
    if (file) {
      refuse_name_of_shipped_model(shipped_models, expand_home(*file));
      return load_model(expand_home(*file));
    }
    if (const auto own = own_model_in(shipped_models, rules)) return load_model(*own);
    return load_model(general_model_in(shipped_models, rules)).transferred_to(rules);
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
      const bool has_network = parsed.kind() == "model" || parsed.kind() == "level";
      const auto [file, transfer] = has_network ? ModelChoice::read(parsed) : ModelChoice();
      return file && !transfer ? std::optional(load_model(expand_home(*file)).rules) : std::nullopt;
    });
    if (rules) return rules;
  }
  return std::nullopt;
}

}  // namespace qubic
