// What the WebAssembly module exports. web/page/engine/worker.ts is the caller.

#include <cstring>
#include <memory>

#include "web/bridge/bridge.h"

extern "C" {

// The bridge lasts as long as its worker.
const qubic::Bridge* bridge_open(const char* catalogue) {
  using namespace qubic;
  return std::make_unique<Bridge>(Catalogue::from_json(Json::parse(catalogue))).release();
}

// The caller frees the answer.
char* bridge_answer(const qubic::Bridge* bridge, const char* request) {
  return strdup(bridge->answer(request).c_str());
}
}
