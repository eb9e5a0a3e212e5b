// The module qubic._processor, whose import fails on a processor that cannot run qubic._native.
// That one cannot check for itself, since loading it already runs its initialisers.

#include <Python.h>

#include "support/core/processor.h"

// Python chooses this name.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] QUBIC_FOR_ANY_PROCESSOR PyObject* PyInit__processor() {
  static PyModuleDef definition{PyModuleDef_HEAD_INIT, "_processor"};
  if (!qubic::processor_is_too_old()) return PyModuleDef_Init(&definition);
  PyErr_SetString(PyExc_ImportError, qubic::kProcessorTooOld);
  return nullptr;
}
