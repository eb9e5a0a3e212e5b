#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/core/file_format.h"

namespace qubic {

// A TOML file as dotted keys, read strictly: each read checks type and range, and `finish` refuses
// every key that nobody read. An absent key leaves the caller's default in place.
class Settings {
 public:
  using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::string>>;

  static constexpr std::string_view kAuto = "auto";

  Settings() = default;
  Settings(std::string_view toml, const std::string& file_name);

  // Applies "KEY=VALUE". A VALUE that is not TOML counts as text. Messages name the `source`.
  void assign(std::string_view assignment, std::string_view source);

  // Sets a key from somewhere else than the file. Messages name the `origin` in its place.
  void assign(const std::string& key, Value value, std::string origin);

  // Takes the key from `other`, as if this file had it, if it has none and `other` has that value.
  void adopt(const Settings& other, const std::string& key, const Value& value);
  void erase(const std::string& key) { entries_.erase(key); }

  void read(const std::string& key, bool& value);
  void read(const std::string& key, std::optional<bool>& value);  // kAuto leaves it unset.
  void read(const std::string& key, std::string& value);
  void read(const std::string& key, std::vector<std::string>& value);
  void read(const std::string& key, double& value, double min, double max);
  void read(const std::string& key, int& value, int min, int max);
  void read(const std::string& key, std::int64_t& value, std::int64_t min, std::int64_t max);

  // Reads `version`, which may be absent, and refuses a later one.
  void read_version(FileFormat format);

  void finish() const;

  bool has(const std::string& key) const { return entries_.contains(key); }

  // Whether the key was set from somewhere else than the file.
  bool is_assigned(const std::string& key) const {
    return has(key) && entries_.at(key).is_assigned;
  }

  // Where the key was set and its name, for the start of a message.
  std::string origin(const std::string& key) const;

  static std::string to_toml(const Value& value);

  struct Entry {
    Value value;
    std::string origin;
    bool is_assigned = false;
  };

 private:
  template <typename Type>
  const Type* find(const std::string& key, std::string_view expected);

  std::string file_name_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> valid_keys_;
};

}  // namespace qubic
