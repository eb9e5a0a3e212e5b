#pragma once

#include <string_view>

// Each feeds any bytes to a parser of ours. Refusing them is fine. Anything else that is thrown,
// and any crash, is a finding.

namespace qubic::test {

void fuzz_notation(std::string_view input);
void fuzz_positions(std::string_view input);
void fuzz_spec(std::string_view input);
void fuzz_ugi(std::string_view input);
void fuzz_gomocup(std::string_view input);
void fuzz_certificate(std::string_view input);

}  // namespace qubic::test
