#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qubic {

// One option of an operation. The flags, help and completion, Python's keywords and the page's
// requests are all read from it.
struct Option {
  enum class Kind : std::uint8_t { kSwitch, kText, kWhole, kReal, kChoice };
  static constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

  static Option a_switch(std::string_view name, std::string_view help);
  static Option text(std::string_view name, std::string_view value_name, std::string_view help);
  static Option whole(std::string_view name, std::string_view help, std::int64_t least,
                      std::int64_t most = kLargest);
  static Option real(std::string_view name, std::string_view value_name, std::string_view help,
                     double least, double most);
  static Option choice(std::string_view name, std::string_view help,
                       std::vector<std::string> choices);

  Option&& by_default(std::string_view value) &&;
  Option&& by_default(double value) &&;
  Option&& required() &&;
  Option&& repeated() &&;
  Option&& with_keyword(std::string_view word) &&;
  Option&& suggesting(std::vector<std::string> words) &&;

  // The help, with the choices and the default.
  std::string description() const;

  Kind kind = Kind::kText;
  std::string_view name;
  std::string_view value_name;
  std::string_view help;
  std::string keyword;  // Its name in Python and on the page.
  std::string default_value;
  std::vector<std::string> choices;  // For text, only what completion offers.
  std::pair<std::int64_t, std::int64_t> whole_range;
  std::pair<double, double> real_range;
  bool is_required = false;
  bool repeats = false;
};

}  // namespace qubic
