#pragma once

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace qubic {

// Something the user supplied is wrong. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  // A way out: `action` is a phrase that the setting's name completes. The library knows nothing of
  // flags, so a front end spells the name as its users do.
  struct Remedy {
    std::string action;
    std::string setting;
  };

  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  InputError with_remedy(const std::string& action, const std::string& setting) const {
    InputError error("{}; {} the setting '{}'", cause(), action, setting);
    error.details_ = std::make_shared<Details>(Details{cause(), {action, setting}});
    return error;
  }

  // The message without its remedy.
  std::string cause() const { return details_ ? details_->cause : what(); }
  const Remedy* remedy() const { return details_ ? &details_->remedy : nullptr; }

 private:
  struct Details {
    std::string cause;
    Remedy remedy;
  };

  std::shared_ptr<const Details> details_;  // Shared, so that copying cannot throw.
};

// The input was fine but the work could not be done. The program exits with status 1.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Runs `read`, and puts `origin` (a file and line, a setting) in front of any complaint it has.
template <typename Read>
decltype(auto) with_origin(std::string_view origin, Read&& read) {
  try {
    return std::forward<Read>(read)();
  } catch (const InputError& error) {
    const InputError::Remedy* const remedy = error.remedy();
    if (remedy == nullptr) throw InputError("{}: {}", origin, error.what());
    throw InputError("{}: {}", origin, error.cause()).with_remedy(remedy->action, remedy->setting);
  }
}

}  // namespace qubic
