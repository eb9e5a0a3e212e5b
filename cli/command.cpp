#include "cli/command.h"

#include <limits>

#include "engine/rules/position_reader.h"
#include "eval/agents/installed_agents.h"
#include "eval/strength/certificate_file.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/cores.h"

namespace qubic {
namespace {

template <typename Parse>
auto parse_flag(const Arguments& arguments, std::string_view flag, Parse parse)
    -> std::optional<decltype(parse(std::string()))> {
  const std::optional<std::string> text = arguments.text(flag);
  if (!text) return std::nullopt;
  return with_origin(fmt::format("--{}", flag), [&] { return parse(*text); });
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  const std::vector<std::string> values = all(flag);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::string Arguments::required_text(std::string_view flag) const {
  if (const auto value = text(flag)) return *value;
  throw InputError("--{} is required", flag);
}

std::optional<std::int64_t> Arguments::integer(std::string_view flag, std::int64_t min,
                                               std::int64_t max) const {
  return parse_flag(*this, flag,
                    [&](const std::string& text) { return parse_integer(text, min, max); });
}

std::int64_t Arguments::required_integer(std::string_view flag, std::int64_t min,
                                         std::int64_t max) const {
  if (const auto value = integer(flag, min, max)) return *value;
  throw InputError("--{} is required", flag);
}

std::optional<double> Arguments::real(std::string_view flag, double min, double max) const {
  return parse_flag(*this, flag,
                    [&](const std::string& text) { return parse_real(text, min, max); });
}

std::optional<std::size_t> Arguments::choice(std::string_view flag,
                                             const std::vector<std::string>& choices) const {
  return parse_flag(*this, flag,
                    [&](const std::string& text) { return parse_choice("value", text, choices); });
}

void Arguments::forbid_both(std::string_view flag, std::string_view other) const {
  if (has(flag) && has(other)) throw InputError("give --{} or --{}, not both", flag, other);
}

Rules Arguments::rules() const {
  if (const auto named = parse_flag(*this, kGameFlag.name, Rules::parse)) return *named;
  if (const auto agents = game_of_models(all("agent"))) return *agents;
  return with_origin("--guide", [&] { return game_of_models(all(kGuideFlag.name)); })
      .value_or(Rules());
}

EvaluatorFactory Arguments::guide(const Game& game, const AgentRegistry& agents) const {
  return with_origin("--guide", [&] { return agents.guide(game, text(kGuideFlag.name)); });
}

std::optional<Path> Arguments::html_path() const {
  return parse_flag(*this, "out", [](const std::string& name) {
    Path file = name;
    if (file.extension() != ".html") throw InputError("the file's name must end in .html");
    require_parent_directory(file);
    return file;
  });
}

std::optional<std::int64_t> Arguments::seed() const {
  return integer(kSeedFlag.name, 0, std::numeric_limits<std::int64_t>::max());
}

int Arguments::threads() const {
  constexpr int kMostThreads = 1024;
  return static_cast<int>(integer(kThreadsFlag.name, 1, kMostThreads).value_or(available_cores()));
}

Position Arguments::position(const Game& game) const {
  return parse_flag(*this, kPositionFlag.name,
                    [&](const std::string& text) { return read_history(game, text).position(); })
      .value_or(Position());
}

Position Arguments::unfinished_position(const Game& game) const {
  const Position given = position(game);
  if (game.outcome(given)) throw InputError("--position: the game is already over");
  return given;
}

std::optional<Path> Arguments::certificate_path() const {
  return parse_flag(*this, kCertificateFlag.name, [](const std::string& text) {
    Path path = text;
    require_replaceable(path, kCertificateFile);
    return path;
  });
}

}  // namespace qubic
