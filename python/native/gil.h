#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <memory>
#include <thread>

// Python may end a daemon thread that wants the GIL at exit by unwinding its stack. C++ would abort
// at the first destructor, or release Python's objects without the GIL. Such a thread sleeps here.

namespace qubic {

namespace py = pybind11;

// `enter_python` calls only Python's C functions, so nothing else unwinds it.
template <typename Enter>
auto asleep_if_ended(Enter enter_python) {
  try {
    return enter_python();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

template <typename... Arguments>
py::object call_python(py::handle function, Arguments&&... arguments) {
  const py::tuple packed = py::make_tuple(std::forward<Arguments>(arguments)...);
  PyObject* const result =
      asleep_if_ended([&] { return PyObject_CallObject(function.ptr(), packed.ptr()); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

// An object that any thread of a call may copy or let go of, with or without the GIL.
using HeldObject = std::shared_ptr<const py::object>;

inline HeldObject hold(py::object object) {
  return {new py::object(std::move(object)), [](const py::object* held) {
            const py::gil_scoped_acquire gil;
            delete held;
          }};
}

class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    asleep_if_ended([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace qubic
