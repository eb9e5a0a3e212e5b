#pragma once

namespace qubic {

// What the search adds to plain PUCT, each of which can be switched off to measure it.
// docs/techniques.md has their gains.
struct Techniques {
  bool graph = true;     // Transpositions share a node, and later searches find earlier ones' work.
  bool log_odds = true;  // These are averaged, instead of values.
  bool symmetry = true;  // Of moves that a symmetry makes alike, one is searched.
  bool penalty = true;   // Under gravity, an untried move counts as worse than its position.
  bool flatten = true;   // In play, the policy has a softmax temperature above 1.
  bool caution = true;   // The best lower confidence bound is played, not the most visits.

  // Calls visit(name, switch) for each.
  template <typename Self, typename Visit>
  static void for_each(Self& techniques, Visit visit) {
    visit("graph", techniques.graph);
    visit("log_odds", techniques.log_odds);
    visit("symmetry", techniques.symmetry);
    visit("penalty", techniques.penalty);
    visit("flatten", techniques.flatten);
    visit("caution", techniques.caution);
  }
};

}  // namespace qubic
