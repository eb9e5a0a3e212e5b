#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qubic {

// The syntax of "kind:key=value,key='value, with a comma'". Everything throws InputError.
class AgentSpec {
 public:
  // The value of `command`, unless it is wholly in quotes, is the rest of the spec.
  explicit AgentSpec(std::string_view text);

  const std::string& kind() const { return kind_; }

  std::optional<std::string> text(const std::string& key);
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t min, std::int64_t max);
  std::optional<double> real(const std::string& key, double min, double max);
  std::optional<bool> on_or_off(const std::string& key);

  // Refuses any key that nobody asked for.
  void finish() const;

  // A value as it must be written in a spec.
  static std::string quote_value(std::string_view value);

 private:
  std::string kind_;
  std::map<std::string, std::string> options_;
  std::vector<std::string> valid_keys_;
};

}  // namespace qubic
