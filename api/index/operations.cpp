#include "api/index/operations.h"

#include "api/coaching/coaching.h"
#include "api/matches/matches.h"
#include "api/proofs/proofs.h"
#include "api/training/training.h"

namespace qubic {

std::vector<Operation> all_operations() {
  return {train_operation(),  sweep_operation(),       inspect_operation(), tournament_operation(),
          report_operation(), web_operation(),         analyze_operation(), review_operation(),
          puzzle_operation(), leaderboard_operation(), solve_operation(),   verify_operation(),
          book_operation(),   positions_operation(),   grade_operation(),   audit_operation(),
          perft_operation()};
}

}  // namespace qubic
