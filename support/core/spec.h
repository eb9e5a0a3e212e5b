#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qubic {

// The syntax of "kind:switch,key=value,key='value, with a comma'", in which games, agents and
// openings are named. Everything throws InputError.
class Spec {
 public:
  // The value of `command` or `cmd`, unless it is wholly in quotes, is the rest of the spec.
  explicit Spec(std::string_view text);

  const std::string& kind() const { return kind_; }
  bool has_options() const { return !options_.empty(); }
  bool has(const std::string& key) const;

  std::optional<std::string> text(const std::string& key);
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t min, std::int64_t max);
  std::optional<double> real(const std::string& key, double min, double max);

  // A key without a value is on.
  std::optional<bool> on_or_off(const std::string& key);

  // The options whose keys start with `prefix`, without it.
  std::vector<std::pair<std::string, std::string>> with_prefix(std::string_view prefix);

  // The first option, if it is a bare word, as in "random:4".
  std::optional<std::string> argument();

  // Refuses any key that nobody asked for.
  void finish() const;

  // A value as it must be written in a spec.
  static std::string quote_value(std::string_view value);

 private:
  struct Option {
    std::string key;
    std::optional<std::string> value;
  };

  const Option* ask_for(const std::string& key);

  std::string kind_;
  std::vector<Option> options_;
  std::vector<std::string> valid_keys_;
};

}  // namespace qubic
