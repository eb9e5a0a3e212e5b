#pragma once

#include <string>

#include "play/analysis.h"
#include "support/formats/json.h"

namespace qubic {

// docs/json.md lists the fields.
Json findings_json(const Findings& findings, const std::string& agent);

}  // namespace qubic
