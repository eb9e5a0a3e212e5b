#include "train/config/config.h"

#include <algorithm>
#include <limits>
#include <set>

#include "eval/openings/openings.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "train/config/custom_keys.h"
#include "train/config/default_config.h"

namespace qubic {
namespace {

constexpr FileFormat kConfigFormat{"config", 1};

// The one list of keys, with their ranges.
template <typename Config, typename Visit>
void for_each_key(Config& config, Visit visit) {
  constexpr int kMillion = 1'000'000;
  visit("game", config.game);
  visit("also_games", config.also_games);
  visit("seed", config.seed, 0, std::numeric_limits<std::int64_t>::max());
  visit("iterations", config.iterations, 0, TrainingConfig::kMostIterations);
  visit("start_from", config.start_from);

  visit("network.name", config.network_name);
  visit("network.custom", config.has_custom_network);
  visit("network.width", config.network.width, 0, kMillion);  // `check_width` names the choices.
  visit("network.blocks", config.network.blocks, 1, NetworkShape::kMostBlocks);
  visit("network.gates", config.network.gated);

  visit("self_play.games", config.self_play.games, 1, SelfPlayConfig::kMostGames);
  visit("self_play.simulations", config.self_play.simulations, 1, kMillion);
  visit("self_play.threats", config.self_play.threats);
  visit("self_play.opening_plies", config.self_play.opening_plies, 0, kMaxCells - 1);
  visit("self_play.exploration", config.self_play.exploration, 0.01, 100.0);
  visit("self_play.noise", config.self_play.noise, 0.0, 1.0);
  visit("self_play.temperature", config.self_play.temperature, 0.0, 10.0);
  visit("self_play.play_out", config.self_play.play_out, 0.0, 1.0);
  visit("self_play.evaluator", config.self_play.evaluator);
  visit("self_play.batch", config.self_play.batch, 1, 4096);
  visit("self_play.guesses", config.self_play.guesses);

  Techniques::for_each(config.self_play.techniques,
                       [&](const std::string& name, auto& on) { visit("search." + name, on); });

  visit("training.batch_size", config.training.batch_size, 1, 16384);
  visit("training.learning_rate", config.training.learning_rate, 1e-8, 10.0);
  visit("training.weight_decay", config.training.weight_decay, 0.0, 1.0);
  visit("training.reuse", config.training.reuse, 0.01, 1000.0);
  visit("training.window", config.training.window, 1, 10'000);
  visit("training.outcome_weight", config.training.outcome_weight, 0.0, 1.0);
  visit("training.lost_share", config.training.lost_share, 0.01, 1.0);
  visit("training.hindsight", config.training.hindsight);
  visit("training.optimiser", config.training.optimiser);
  visit("training.gradient", config.training.gradient);
  visit("training.device", config.training.device);

  visit("drill.rounds", config.drill.rounds, 0, 1000);
  visit("drill.simulations", config.drill.simulations, 1, kMillion);
  visit("drill.seconds", config.drill.seconds, 0.0, 1e7);
  visit("drill.learning_rate", config.drill.learning_rate, 1e-8, 10.0);

  visit("evaluation.ratings", config.evaluation.ratings);
  visit("evaluation.every", config.evaluation.every, 0, kMillion);
  visit("evaluation.at_start", config.evaluation.at_start);
  visit("evaluation.opponents", config.evaluation.opponents);
  visit("evaluation.openings", config.evaluation.openings);
  visit("evaluation.games", config.evaluation.games, 0, kMillion);
  visit("evaluation.simulations", config.evaluation.simulations, 0, kMillion);
  visit("evaluation.closing_games", config.evaluation.closing_games, 0, kMillion);
  visit("evaluation.closing_simulations", config.evaluation.closing_simulations, 0, kMillion);
  visit("evaluation.threats", config.evaluation.threats);

  visit("grading.positions", config.grading.positions, 0, kMillion / 10);
  visit("grading.nodes", config.grading.nodes, 0, 1000 * kMillion);

  visit("storage.shard_megabytes", config.storage.shard_megabytes, 0.0, 1e9);
  visit("storage.move_values", config.self_play.keeps_move_values);
  visit("storage.tensorboard", config.storage.tensorboard);

  visit("schedule.seconds", config.schedule.seconds, 0.0, 1e7);
  visit("schedule.games", config.schedule.games, 1, SelfPlayConfig::kMostGames);
  visit("schedule.ends", config.schedule.ends, 1, TrainingConfig::kMostIterations);
}

void read_key(Settings& settings, const std::string& key, auto& value, auto... range) {
  settings.read(key, value, range...);
}

void read_key(Settings& settings, const std::string& key, ByIteration& value, int least, int most) {
  std::vector<std::string> entries;
  settings.read(key, entries);
  value =
      with_origin(settings.origin(key), [&] { return ByIteration::parse(entries, least, most); });
}

Settings::Value written(const ByIteration& value) { return value.entries(); }

Settings::Value written(const Settings::Value& value) { return value; }

template <typename Switch>
Settings::Value written(const std::optional<Switch>& value) {
  return value ? Settings::Value(*value) : Settings::Value(std::string(Settings::kAuto));
}

void require_fit(const Model& start, const TrainingConfig& config) {
  for (const Rules& rules : config.all_games()) start.require_fit(rules);
  if (!start.shape.has_size_of(config.network)) {
    throw InputError("{} needs network.width = {} and network.blocks = {}",
                     printable(config.start_from), start.shape.width, start.shape.blocks);
  }
}

void spell_also_games(TrainingConfig& config) {
  if (config.also_games.size() > TrainingConfig::kMostAlsoGames)
    throw InputError("it names more than the limit of {} games", TrainingConfig::kMostAlsoGames);
  std::set<std::string> seen{config.game};
  for (std::string& name : config.also_games) {
    name = with_origin(quote(name), [&] { return Rules::parse(name).name(); });
    if (!seen.insert(name).second) throw InputError("the run already learns {}", name);
  }
}

Rules read_game(Settings& settings) {
  settings.read_version(kConfigFormat);
  std::string name = Rules().name();
  settings.read("game", name);
  return with_origin(settings.origin("game"), [&] { return Rules::parse(name); });
}

}  // namespace

TrainingConfig TrainingConfig::read_keys(Settings& settings) {
  const Rules rules = read_game(settings);
  TrainingConfig config = asks_for_custom_network(settings)
                              ? default_custom_config(rules)
                              : default_config(rules, starts_from_general(settings));
  for_each_key(config, [&](const std::string& key, auto& value, auto... range) {
    read_key(settings, key, value, range...);
  });
  settings.finish();
  if (starts_from_general(settings)) config.start_from = kGeneralStart;

  const auto check = [&](const std::string& key, auto action) {
    with_origin(settings.origin(key), action);
  };
  check("game", [&] {
    if (!settings.has("game")) throw InputError(R"(this key is required, as in game = "qubic")");
    config.game = Rules::parse(config.game).name();
  });
  check("also_games", [&] { spell_also_games(config); });
  check("network.width", [&] { check_width(config.network.width); });
  const auto choose = [&](const std::string& key, std::string& value,
                          const std::vector<std::string>& choices) {
    check(key,
          [&] { value = choices[parse_choice(key.substr(key.find('.') + 1), value, choices)]; });
  };
  choose("self_play.evaluator", config.self_play.evaluator, {"own", "libtorch"});
  choose("training.optimiser", config.training.optimiser,
         config.has_custom_network ? std::vector<std::string>{"adam", "custom"}
                                   : std::vector<std::string>{"muon", "adam"});
  choose("training.gradient", config.training.gradient, {"own", "libtorch"});
  choose("training.device", config.training.device, {"cpu", "cuda"});
  if (config.has_custom_network) fit_to_custom_network(config, settings);
  return config;
}

TrainingConfig TrainingConfig::read(Settings& settings, const AgentRegistry& agents,
                                    const StartSources& sources) {
  const std::shared_ptr<const Model> start =
      asks_for_custom_network(settings) ? nullptr
                                        : take_start(settings, read_game(settings), sources);
  TrainingConfig config = read_keys(settings);
  const Game game(config.game);
  const auto check = [&](const std::string& key, auto action) {
    with_origin(settings.origin(key), action);
  };
  if (start) check("start_from", [&] { require_fit(*start, config); });
  config.start = start;
  check("network.width", [&] {
    if (config.network.is_wide() && !config.plays_with_libtorch())
      throw InputError(R"(a width over {} needs self_play.evaluator = "libtorch")",
                       NetworkShape::kWidths.back());
  });
  EvaluationConfig& evaluation = config.evaluation;
  if (!settings.has("evaluation.openings")) evaluation.openings = usual_openings(game);
  check("evaluation.openings", [&] { return Openings(game, evaluation.openings, 0); });
  for (const std::string& opponent : evaluation.opponents) {
    check("evaluation.opponents", [&] { return agents.load(game, opponent); });
  }
  return config;
}

std::vector<Rules> TrainingConfig::all_games() const {
  std::vector<Rules> games{Rules::parse(game)};
  for (const std::string& name : also_games) games.push_back(Rules::parse(name));
  return games;
}

int TrainingConfig::games_in(int iteration) const {
  const auto later = schedule.games.values.upper_bound(iteration);
  return later == schedule.games.values.begin() ? self_play.games : std::prev(later)->second;
}

std::int64_t TrainingConfig::games_in(int first_iteration, int last_iteration) const {
  std::int64_t games = 0;
  for (int iteration = first_iteration; iteration <= last_iteration; ++iteration)
    games += games_in(iteration);
  return games;
}

int TrainingConfig::end_seen_from(int iteration) const {
  const auto earlier_plan = schedule.ends.values.lower_bound(iteration);
  if (earlier_plan == schedule.ends.values.end() || earlier_plan->first >= iterations)
    return iterations;
  return std::max(earlier_plan->second, earlier_plan->first);
}

bool TrainingConfig::is_in_use(const std::string& key) const {
  if (key == "training.weight_decay") return training.optimiser != "custom";
  return !has_custom_network || !is_key_of_line_network(key);
}

Model TrainingConfig::first_model() const {
  const Rules rules = Rules::parse(game);
  if (start_from.empty() && !has_custom_network)
    return Model::untrained(rules, network, derive_seed(seed, SeedUse::kWeights));
  Model model = start->transferred_to(rules);
  model.iteration = 0;
  return model;
}

std::vector<std::pair<std::string, std::string>> TrainingConfig::entries() const {
  std::vector<std::pair<std::string, std::string>> entries;
  for_each_key(*this, [&](const std::string& key, const auto& value, auto... /*range*/) {
    entries.emplace_back(key, Settings::to_toml(written(value)));
  });
  return entries;
}

std::string TrainingConfig::to_toml() const {
  std::string toml = fmt::format("version = {}\n", kConfigFormat.version);
  std::string table;
  for (const auto& [key, value] : entries()) {
    if (!is_in_use(key)) continue;
    const std::size_t dot = key.find('.');
    if (dot != std::string::npos && key.substr(0, dot) != table) {
      table = key.substr(0, dot);
      toml += fmt::format("\n[{}]\n", table);
    }
    toml += fmt::format("{} = {}\n", key.substr(dot + 1), value);
  }
  return toml;
}

std::string TrainingConfig::fixed_keys() const {
  std::string lines;
  for (const auto& [key, value] : entries()) {
    // The schedule grows as the run goes, so a checkpoint cannot vouch for it.
    if (is_fixed_for_a_run(key) && !key.starts_with("schedule."))
      lines += fmt::format("{} = {}\n", key, value);
  }
  return lines;
}

bool is_fixed_for_a_run(const std::string& key) {
  return key != "iterations" && key != "self_play.evaluator" && key != "self_play.batch" &&
         key != "self_play.guesses" && key != "training.device" && key != "training.gradient" &&
         key != "drill.seconds" && !key.starts_with("evaluation.") && !key.starts_with("storage.");
}

}  // namespace qubic
