#include "train/sweep/sweep_plan.h"

#include <algorithm>
#include <cctype>
#include <limits>

#include "support/core/error.h"
#include "support/core/text.h"
#include "train/report/run_groups.h"

namespace qubic {
namespace {

std::vector<std::string> listed_values(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  char open_quote = 0;
  for (const char letter : text) {
    if (open_quote != 0) {
      if (letter == open_quote) open_quote = 0;
    } else if (letter == '"' || letter == '\'') {
      open_quote = letter;
    } else if (letter == '[' || letter == ']') {
      depth += letter == '[' ? 1 : -1;
    } else if (letter == ',' && depth == 0) {
      values.emplace_back();
      continue;
    }
    values.back() += letter;
  }
  return values;
}

std::vector<Settings> combinations(const Settings& base, const std::vector<Variation>& variations,
                                   std::string_view origin) {
  std::vector<Settings> all{base};
  for (const auto& [key, values] : variations) {
    if (all.size() * values.size() > SweepPlan::kMostGroups)
      throw InputError("{}: more than the limit of {} combinations", origin,
                       SweepPlan::kMostGroups);
    for (const Settings& settings : std::exchange(all, {})) {
      for (const std::string& value : values)
        all.emplace_back(settings).assign(key + "=" + value, origin);
    }
  }
  return all;
}

void measure_for_curves(TrainingConfig& config, const Settings& settings,
                        const std::vector<std::string>& pinned) {
  constexpr int kEvaluations = 6;
  constexpr int kGradedPositions = 100;
  // A smaller board has so few positions that those kept out of training would be missed.
  constexpr int kLeastCellsForGrading = 36;
  const auto is_free = [&](const char* key) { return std::ranges::count(pinned, key) == 0; };
  EvaluationConfig& evaluation = config.evaluation;
  if (evaluation.every == 0 && is_free("evaluation.every"))
    evaluation.every = (config.iterations + kEvaluations - 1) / kEvaluations;
  if (evaluation.games == 0 && evaluation.closing_games > 0)
    evaluation.games =
        is_free("evaluation.games") ? EvaluationConfig().games : evaluation.closing_games;
  if (is_free("evaluation.at_start")) evaluation.at_start = true;
  const int cells = Rules::parse(config.game).cell_count();
  if (!settings.has("grading.positions") && cells >= kLeastCellsForGrading && cells <= kWordBits)
    config.grading.positions = kGradedPositions;
}

}  // namespace

Variation Variation::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || text.size() > kLongestLine)
    throw InputError("expected KEY=A,B,..., got {}", quote(text));
  Variation variation{keyword(text.substr(0, equals)), listed_values(text.substr(equals + 1))};
  if (variation.key == "seed")
    throw InputError("every group has the same seeds")
        .with_remedy("give their number with", "seeds");
  if (variation.key == "game" || variation.key == "grading.positions")
    throw InputError("{} must be the same in all the runs, which are compared", variation.key);
  return variation;
}

TrainingConfig SweepPlan::Group::config_for(int seed_index) const {
  TrainingConfig seeded = config;
  seeded.seed += seed_index;
  return seeded;
}

Path SweepPlan::Group::directory_for(int seed_index) const {
  constexpr std::size_t kLongestName = 120;
  const std::string label = settings.empty() ? "runs" : name_of(settings);
  std::string name = label;
  for (std::size_t at = 0; (at = name.find(", ")) != std::string::npos;) name.replace(at, 2, "+");
  const auto is_odd = [](unsigned char letter) {
    return std::isalnum(letter) == 0 &&
           std::string_view("._=+-").find(static_cast<char>(letter)) == std::string_view::npos;
  };
  if (std::erase_if(name, is_odd) > 0 || name.size() > kLongestName) {
    std::uint64_t hash = 0;
    for (const unsigned char letter : label) hash = derive_seed(hash, letter);
    name = fmt::format("{:.{}}-{:08x}", name, kLongestName, hash >> 32);
  }
  return Path(name) / fmt::format("seed-{}", config.seed + seed_index);
}

SweepPlan SweepPlan::of(const Settings& base, std::vector<std::string> pinned,
                        const std::vector<Variation>& variations, std::string_view origin,
                        int seeds, const AgentRegistry& agents, const Path& shipped_models,
                        const Preparation& prepare) {
  for (const Variation& variation : variations) {
    if (std::ranges::count(variations, variation.key, &Variation::key) > 1)
      throw InputError("{}: {} is varied twice", origin, quote(variation.key));
    if (std::ranges::count(pinned, variation.key) > 0 && base.has(variation.key))
      throw InputError("{}: {} is both set and varied", origin, quote(variation.key));
    pinned.push_back(variation.key);
  }
  SweepPlan plan{.seeds = seeds};
  for (Settings& settings : combinations(base, variations, origin)) {
    const std::optional<Sizing> sizing = prepare ? prepare(settings) : std::nullopt;
    Group group{.config = TrainingConfig::read(settings, agents, {shipped_models}),
                .sizing = sizing};
    if (group.config.seed > std::numeric_limits<std::int64_t>::max() - seeds)
      throw InputError("{}: it leaves no room for the seeds after it", settings.origin("seed"));
    const auto entries = group.config.entries();
    for (const Variation& variation : variations) {
      const auto entry =
          std::ranges::find(entries, variation.key, &decltype(entries)::value_type::first);
      if (entry == entries.end())
        throw InputError("{}: {} cannot be varied", origin, quote(variation.key));
      group.settings.push_back(*entry);
    }
    if (std::ranges::count(plan.groups, group.settings, &Group::settings) > 0)
      throw InputError("{}: {} comes twice", origin, printable(name_of(group.settings)));
    measure_for_curves(group.config, settings, pinned);
    plan.groups.push_back(std::move(group));
  }
  return plan;
}

}  // namespace qubic
