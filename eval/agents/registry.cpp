#include "eval/agents/registry.h"

#include <algorithm>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::int64_t kMostNodes = 1'000'000'000;
constexpr double kSecondsPerDay = 86'400;

std::optional<Budget> read_limit(Spec& spec, const std::string& count_key,
                                 const std::string& time_key, double seconds_per_unit) {
  const auto count = spec.integer(count_key, 0, kMostNodes);
  const auto time =
      spec.real(time_key, 0.001 / seconds_per_unit, kSecondsPerDay / seconds_per_unit);
  if (count && time) throw InputError("give {} or {}, not both", count_key, time_key);
  if (count) return Budget{.nodes = *count};
  if (time) return Budget{.seconds = *time * seconds_per_unit};
  return std::nullopt;
}

// The likeliest slip is to name a run or a model file without `model:file=`.
void refuse_bare_path(std::string_view spec) {
  constexpr std::string_view kModel = "model:";
  std::string_view path = trim(spec);
  if (lower_case(path).starts_with(kModel)) path.remove_prefix(kModel.size());
  if (path.find('=') != std::string_view::npos) return;
  if (path.ends_with(".book"))
    throw InputError("to play a book, write book:file={}", printable(path));
  if (path.find('/') != std::string_view::npos || path.ends_with(".h5"))
    throw InputError("to play a trained model, write model:file={}", printable(path));
}

}  // namespace

void AgentRegistry::add(Kind kind) {
  std::erase_if(kinds_, [&](const Kind& old) { return old.name == kind.name; });
  kinds_.push_back(std::move(kind));
}

std::vector<std::string> AgentRegistry::names() const {
  std::vector<std::string> names;
  for (const Kind& kind : kinds_) names.push_back(kind.name);
  return names;
}

AgentFactory AgentRegistry::load(const Game& game, std::string_view spec) const {
  return with_origin("agent " + quote(spec), [&] {
    refuse_bare_path(spec);
    Spec parsed(spec);
    const std::optional<std::string> name = parsed.text("name");
    AgentFactory factory = kinds_[parse_choice("agent", parsed.kind(), names())].load(game, parsed);
    parsed.finish();
    factory.spec = trim(spec);
    factory.name = name.value_or(factory.spec);
    return factory;
  });
}

EvaluatorFactory AgentRegistry::guide(const Game& game, const std::string& spec) const {
  if (keyword(spec) == "none") return nullptr;
  const bool is_agent = std::ranges::count(kinds_, Spec(spec).kind(), &Kind::name) > 0;
  EvaluatorFactory network = is_agent ? load(game, spec).guide : nullptr;
  if (!network) throw InputError("expected none, model or model:file=PATH, got {}", quote(spec));
  return network;
}

std::optional<Budget> read_simulations_or_movetime(Spec& spec) {
  return read_limit(spec, "sims", "movetime", 0.001);
}

std::optional<Budget> read_nodes_or_seconds(Spec& spec) {
  return read_limit(spec, "nodes", "seconds", 1);
}

}  // namespace qubic
