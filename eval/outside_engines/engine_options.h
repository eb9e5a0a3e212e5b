#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace qubic {

// qubic's own engine has this option, because `go` can say neither "keep to your agent's limit" nor
// "do not search".
inline constexpr std::string_view kLimitOption = "QubicLimit";
enum class LimitSource : std::uint8_t { kGo, kOwn, kNoSearch };
inline std::vector<std::string> limit_source_names() { return {"go", "own", "no-search"}; }

// The options that an engine has declared. Names match in any letter case.
class EngineOptions {
 public:
  // Takes the words of a line "option name N type T [default D] [min A] [max B] [var V]...".
  void declare(std::span<const std::string_view> line);

  bool has(std::string_view name) const;

  // The `setoption` command. Throws InputError unless the engine has declared that it takes this.
  std::string command_to_set(std::string_view name, std::string_view value) const;

  // The seed, brought into the range of the option Seed.
  std::string fitting_seed(std::uint64_t seed) const;

 private:
  struct Option {
    std::string name;
    std::string type;
    std::int64_t min = INT64_MIN;
    std::int64_t max = INT64_MAX;
    std::vector<std::string> choices;
  };

  std::map<std::string, Option> by_keyword_;
};

}  // namespace qubic
