#pragma once

#include <string>

#include "eval/standings.h"
#include "support/json.h"

namespace qubic {

// The tables that a tournament ends with.
std::string results_text(const Standings& standings);

Json results_json(const Standings& standings);

}  // namespace qubic
