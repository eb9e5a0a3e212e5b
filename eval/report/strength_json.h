#pragma once

#include <string>

#include "engine/certificate/verify.h"
#include "eval/books/book_search.h"
#include "eval/strength/audit.h"
#include "eval/strength/grading.h"
#include "eval/strength/solving.h"
#include "support/formats/json.h"

// The results of proofs and tests of strength, for programs. docs/json.md lists the fields.

namespace qubic {

Json solve_json(const Game& game, const SolveReport& report);
Json book_json(const Game& game, const Position& start, const BookReport& report);
Json grade_json(const Game& game, const GradeReport& report);
Json positions_json(const Game& game, std::uint64_t seed, const std::vector<TestPosition>& tests);
Json audit_json(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                const AuditResult& result);

// Of a certificate that is a proof, and of one that is not.
Json verified_json(const Certificate& certificate, std::int64_t steps, const Verified& verified);
Json flawed_json(const Certificate& certificate, std::int64_t steps, const std::string& reason);

}  // namespace qubic
