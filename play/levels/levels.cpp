#include "play/levels/levels.h"

#include <array>
#include <cctype>

#include "engine/tactics/threat_kernel.h"
#include "mcts/inference/line_network.h"
#include "play/levels/fallible_agent.h"
#include "play/levels/top_agent.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::array<Skill, kTopLevel - 1> kSkills{{
    {.foresight = 0, .oversight = 0.6F, .schooling = 0, .temperature = 2},
    {.foresight = 0, .oversight = 0.38F, .schooling = 0, .temperature = 1.4F},
    {.foresight = 0.1F, .oversight = 0.27F, .schooling = 0.1F, .temperature = 1.25F},
    {.foresight = 0.35F, .oversight = 0.17F, .schooling = 0.22F, .temperature = 1.1F},
    {.foresight = 0.9F, .oversight = 0.1F, .schooling = 0.4F, .temperature = 0.95F},
    {.foresight = 1.8F, .oversight = 0.05F, .schooling = 0.6F, .temperature = 0.85F},
    {.foresight = 3, .oversight = 0.022F, .schooling = 0.76F, .temperature = 0.8F},
}};

AgentFactory load_level(const ModelSource& models, const Game& game, Spec& spec) {
  const std::optional<std::int64_t> level = spec.integer("n", 1, kTopLevel);
  const ModelChoice choice = ModelChoice::read(spec);
  spec.finish();
  if (!level) throw InputError("give a level from n=1 to n={}", kTopLevel);
  const Model model = models.get(game.rules(), choice);
  const bool is_top = level == kTopLevel;
  const Skill skill = is_top ? Skill() : kSkills[*level - 1];
  return {.traits = {.plays_symmetric_positions_alike = is_top,
                     .finishes_forced_wins = is_top && allows_exhaustive_threat_search(game),
                     .repeatable = true,
                     .own_limit = Budget{is_top ? TopAgent::kSimulations : 0}},
          .model_hash = model.hash(),
          .create = [&game, model, is_top, skill]() -> std::unique_ptr<Agent> {
            if (is_top) return std::make_unique<TopAgent>(game, make_line_network(game, model));
            return std::make_unique<FallibleAgent>(game, make_line_network(game, model), skill);
          }};
}

int level_number(std::string_view level) {
  constexpr std::array kNamedLevels{2, 4, 6, kTopLevel};
  if (level.empty() || std::isalpha(static_cast<unsigned char>(level[0])) == 0)
    return static_cast<int>(parse_integer(level, 1, kTopLevel));
  return kNamedLevels[parse_choice("level", level, level_names())];
}

}  // namespace

AgentRegistry with_levels(AgentRegistry agents, const ModelSource& models) {
  agents.add({"level", std::bind_front(load_level, models)});
  return agents;
}

std::vector<std::string> level_names() { return {"easy", "medium", "hard", "expert"}; }

std::string level_spec(std::string_view level) {
  const std::string name = keyword(level);
  return name == "easy" ? "heuristic" : fmt::format("level:n={}", level_number(name));
}

std::string usual_opponent(const Rules& rules) {
  return level_spec(rules == Rules::parse("tic-tac-pro") ? "easy" : "expert");
}

}  // namespace qubic
