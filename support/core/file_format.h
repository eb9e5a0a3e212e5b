#pragma once

#include <cstdint>
#include <string_view>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

// A kind of stored file, and the version that this release writes. It reads all earlier ones.
struct FileFormat {
  std::string_view name;
  int version;

  // Each throws InputError unless this release reads a file that describes itself so.
  void check_name(std::string_view found) const {
    if (keyword(found) != name)
      throw InputError("not a {} file: its format is {}", name, quote(found));
  }
  void check_version(std::int64_t found) const {
    if (found < 1) throw InputError("damaged: there is no {} version {}", name, found);
    if (found > version) {
      throw InputError("{} version {} needs a newer qubic; this one reads up to version {}", name,
                       found, version);
    }
  }
};

}  // namespace qubic
