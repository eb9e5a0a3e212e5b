#include "support/core/version.h"

namespace qubic {

std::string_view qubic_version() { return QUBIC_VERSION; }

}  // namespace qubic
