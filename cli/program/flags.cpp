#include "cli/program/flags.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "support/core/text.h"

namespace qubic {
namespace {

namespace po = boost::program_options;

po::options_description flags_of(const Operation& operation) {
  constexpr unsigned kHelpColumns = 100;
  po::options_description flags("Options", kHelpColumns);
  for (const Option& option : operation.options) {
    const std::string name(option.name);
    if (option.kind == Option::Kind::kSwitch) {
      flags.add_options()(name.c_str(), option.description().c_str());
    } else {
      flags.add_options()(name.c_str(),
                          po::value<std::string>()->value_name(std::string(option.value_name)),
                          option.description().c_str());
    }
  }
  flags.add_options()("help,h", "show this help")("version", "show the version");
  return flags;
}

std::string usage(const Operation& operation) {
  const std::string_view operands = operation.operands.usage;
  return fmt::format("qubic {} {}{}[options]", operation.name, operands,
                     operands.empty() ? "" : " ");
}

}  // namespace

// Values stay text here: Program_options would read -1 as a huge unsigned number.
CommandWords::CommandWords(const Operation& operation, const std::vector<std::string>& words) {
  const po::options_description known = flags_of(operation);
  constexpr int kStyle =
      po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  std::vector<po::option> parsed;
  try {
    parsed = po::command_line_parser(words).options(known).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& flag : known.options()) names.push_back("--" + flag->long_name());
    const std::string typed = error.get_option_name();
    throw InputError("{}", unknown_name("flag", typed.substr(0, typed.find('=')), names));
  } catch (const po::error& error) {
    throw InputError("{}", printable(error.what()));
  }

  for (const po::option& word : parsed) {
    const bool is_flag = word.position_key < 0;
    if (is_flag && !word.value.empty() && word.value[0].starts_with("--"))
      throw InputError("--{} needs a value", word.string_key);
    std::vector<std::string>& values = is_flag ? flags[word.string_key] : operands;
    values.insert(values.end(), word.value.begin(), word.value.end());
  }
}

std::string help_text(const Operation& operation) {
  std::ostringstream flags;
  flags << flags_of(operation);
  return fmt::format("Usage: {}\n\n{}.\n\n{}", usage(operation), operation.summary, flags.str());
}

void check_operands(const Operation& operation, const std::vector<std::string>& operands) {
  const auto& [names, fewest, most] = operation.operands;
  if (operands.size() < fewest)
    throw InputError("{} is missing; usage: {}", names, usage(operation));
  if (operands.size() > most)
    throw InputError("unexpected argument {} (a value with spaces needs quotes); usage: {}",
                     quote(operands[most]), usage(operation));
}

}  // namespace qubic
