#pragma once

#include "api/operation/request.h"
#include "support/documents/json.h"

namespace qubic {

// The values are the program's exit statuses.
enum class Ending : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kInterrupted = 130 };

// What an operation found. It stands even if some of the work then went wrong.
struct Result {
  Json json;         // docs/json.md lists the fields.
  std::string text;  // The same for people.
  Ending ending = Ending::kDone;
  std::vector<std::string> problems;  // Why it did not end well.

  void fail(std::string problem) {
    ending = Ending::kFailed;
    problems.push_back(std::move(problem));
  }
};

// Something that qubic can do, as every front end sees it.
struct Operation {
  struct Operands {
    std::string_view usage;
    std::size_t fewest = 0;
    std::size_t most = 0;
  };

  std::string_view name;
  std::string_view summary;
  Operands operands;
  std::vector<Option> options;
  std::function<Result(const Request&)> run;  // Throws InputError, Failure or Stopped.
  bool takes_config_keys = false;
};

}  // namespace qubic
