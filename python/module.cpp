#include "eval/agents/forfeit.h"
#include "python/native/bindings.h"
#include "support/core/error.h"
#include "support/core/version.h"

PYBIND11_MODULE(_native, module) {
  using namespace qubic;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Forfeit& forfeit) {  // Outside a tournament, where there is no game to lose.
      throw InputError("{}", forfeit.what());
    }
  });
  module.attr("version") = qubic_version();
  Call::stop_all_at_exit();
  bind_games(module);
  bind_operations(module);
  bind_self_play(module);
  bind_models(module);
}
