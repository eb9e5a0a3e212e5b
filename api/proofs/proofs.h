#pragma once

#include "api/operation/operation.h"
#include "eval/solving/certificate_file.h"

namespace qubic {

// The operations that measure against a game's true values. docs/solver.md describes them.

Operation solve_operation();
Operation verify_operation();
Operation book_operation();
Operation positions_operation();
Operation grade_operation();
Operation audit_operation();
Operation perft_operation();

// `solve` and `audit` can both write a certificate.
Option certificate_option();
std::optional<Path> certificate_path(const Request& request);  // Refuses to replace another file.
void add_certificate(Result& result, const Path& file, const CertificateOutcome& outcome);

}  // namespace qubic
