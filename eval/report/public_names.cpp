#include "eval/report/public_names.h"

#include <fmt/ranges.h>

#include "support/core/spec.h"
#include "support/core/text.h"
#include "support/system/command_line.h"

namespace qubic {
namespace {

std::string public_spec(std::string_view text) {
  Spec spec(text);
  if (const auto command = spec.text(spec.has("cmd") ? "cmd" : "command"))
    return fmt::format("{} ({})", spec.kind(), public_file_name(split_command(*command).at(0)));
  if (!spec.has("file")) return std::string(text);
  std::vector<std::string> options;
  for (const auto& [key, value] : spec.with_prefix("")) {
    const std::string shown = key == "file" ? public_file_name(value) : value;
    options.push_back(value.empty() ? key : key + "=" + Spec::quote_value(shown));
  }
  return fmt::format("{}:{}", spec.kind(), fmt::join(options, ","));
}

}  // namespace

std::string public_file_name(std::string_view path) {
  const std::vector<std::string_view> parts = words(path, "/");
  return parts.empty() ? "" : std::string(parts.back());
}

std::string public_agent_name(std::string_view name_or_spec) {
  try {
    return public_spec(name_or_spec);
  } catch (const std::exception&) {
    // It is no spec, or one that a number has spoilt, as in "model:file='a,b' (2)".
    const bool has_options = name_or_spec.find('=') != std::string_view::npos;
    return std::string(has_options ? name_or_spec.substr(0, name_or_spec.find(':')) : name_or_spec);
  }
}

Standings with_public_names(Standings standings) {
  std::vector<std::string> names;
  for (const AgentResult& agent : standings.agents())
    names.push_back(agent.name.starts_with(agent.spec + " (") ? public_agent_name(agent.spec)
                                                              : public_agent_name(agent.name));
  names = numbered_where_alike(names);
  for (std::size_t agent = 0; agent < names.size(); ++agent)
    standings.rename(agent, names[agent], public_agent_name(standings.agents()[agent].spec));
  standings.forget_forfeit_details();  // An engine's stderr may hold anything.
  return standings;
}

}  // namespace qubic
