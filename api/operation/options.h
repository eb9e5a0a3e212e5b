#pragma once

#include <map>
#include <optional>

#include "api/operation/option.h"
#include "support/core/error.h"

namespace qubic {

// The values that someone gave an operation, with the defaults for the rest. Everything throws
// InputError, which names an option as that person would write it.
class Options {
 public:
  enum class Spelling : std::uint8_t { kFlags, kKeywords };
  using Given = std::map<std::string, std::vector<std::string>, std::less<>>;  // By name.

  // Checks every value against its declaration.
  Options(std::vector<Option> declared, Given given, Spelling spelling);

  // These two look only at what was given, and so may ask about any name.
  bool has(std::string_view name) const { return given_.contains(name); }
  std::vector<std::string> all(std::string_view name) const;

  // There is a value if the option was given, is required, or has a default.
  std::optional<std::string> text(std::string_view name) const;
  std::optional<std::int64_t> whole(std::string_view name) const;
  std::optional<double> real(std::string_view name) const;
  std::optional<std::size_t> choice(std::string_view name) const;  // An index into the choices.

  template <typename Parse>
  auto parsed(std::string_view name, Parse parse) const
      -> std::optional<decltype(parse(std::string()))> {
    const std::optional<std::string> value = text(name);
    if (!value) return std::nullopt;
    return with_origin(spelt(name), [&] { return parse(*value); });
  }

  // "--all-moves" or "all_moves".
  std::string spelt(std::string_view name) const;
  void forbid_both(std::string_view name, std::string_view other) const;

  const std::vector<Option>& declared() const { return declared_; }

 private:
  const Option& declaration_of(std::string_view name) const;

  std::vector<Option> declared_;
  Given given_;
  Spelling spelling_;
};

}  // namespace qubic
