#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"
#include "eval/agents/registry.h"
#include "support/system/files.h"

namespace qubic {

struct Flag {
  std::string_view name;
  std::string_view value_name;  // Empty for a switch.
  std::string_view help;
  bool repeats = false;
};

inline constexpr Flag kGameFlag{
    "game", "GAME",
    "qubic (default), tic-tac-pro, cube3, score-four, connect-four, tic-tac-toe, or "
    "grid:COLUMNSxROWS[xLAYERS][,line=K][,gravity][,misere][,wild]"};
inline constexpr Flag kSeedFlag{"seed", "N", "seed of all random choices"};
inline constexpr Flag kThreadsFlag{"threads", "N", "threads to use (default: the cores available)"};
inline constexpr Flag kJsonFlag{"json", "", "print the result as one JSON object"};
inline constexpr Flag kPositionFlag{
    "position", "P", "start from this position, these moves, or both (default: the empty board)"};
inline constexpr Flag kLogFlag{"log", "FILE",
                               "add every line to and from outside engines to this file"};

inline constexpr Flag kGuideFlag{
    "guide", "SPEC",
    "the model that orders the solver's moves, or none (default: the shipped one)"};
inline constexpr Flag kCertificateFlag{"certificate", "FILE",
                                       "write the winning strategy, for 'qubic verify'"};

// What the user gave a command. The accessors throw InputError naming the flag.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(Values values, std::vector<std::string> operands)
      : values_(std::move(values)), operands_(std::move(operands)) {}

  const std::vector<std::string>& operands() const { return operands_; }

  bool has(std::string_view flag) const { return values_.contains(flag); }
  std::vector<std::string> all(std::string_view flag) const;
  std::optional<std::string> text(std::string_view flag) const;
  std::string required_text(std::string_view flag) const;
  std::optional<std::int64_t> integer(std::string_view flag, std::int64_t min,
                                      std::int64_t max) const;
  std::int64_t required_integer(std::string_view flag, std::int64_t min, std::int64_t max) const;
  std::optional<double> real(std::string_view flag, double min, double max) const;

  // The index of the flag's value among the choices.
  std::optional<std::size_t> choice(std::string_view flag,
                                    const std::vector<std::string>& choices) const;

  // Refuses the two flags together.
  void forbid_both(std::string_view flag, std::string_view other) const;

  // The flags that many commands share.
  Rules rules() const;  // Without --game, that of the first --agent or --guide with a model file.
  std::optional<std::int64_t> seed() const;
  int threads() const;
  bool json() const { return has(kJsonFlag.name); }
  Position position(const Game& game) const;  // The game may be over in it.
  Position unfinished_position(const Game& game) const;
  EvaluatorFactory guide(const Game& game, const AgentRegistry& agents) const;
  std::optional<Path> certificate_path() const;  // Refuses to replace anything but a certificate.
  std::optional<Path> html_path() const;         // From --out.

 private:
  Values values_;
  std::vector<std::string> operands_;
};

enum class ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kInterrupted = 130 };

// What the program hands the library.
struct Context {
  AgentRegistry agents;
  Monitor monitor;  // Stops at Ctrl-C, and shows progress and notes on stderr.
};

struct Command {
  struct Operands {
    std::string_view usage;
    std::size_t fewest = 0;
    std::size_t most = 0;
  };

  std::string_view name;
  std::string_view summary;
  Operands operands;
  std::vector<Flag> flags;
  std::function<ExitStatus(const Arguments& arguments, const Context& context)> run;
};

}  // namespace qubic
