#pragma once

#include <string>
#include <string_view>

#include "api/operation/request.h"
#include "play/formats/catalogue.h"

namespace qubic {

// The library as the page sees it: a request in JSON, and its answer. A request brings all that it
// needs, so the page may give it to any worker, and end a worker at any time.
// web/page/engine/protocol.ts has the fields.
class Bridge {
 public:
  explicit Bridge(Catalogue catalogue);
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;

  // {"answer": ...}, or {"error": "why"}.
  std::string answer(std::string_view request) const;

 private:
  Catalogue catalogue_;
  Context context_;
};

}  // namespace qubic
