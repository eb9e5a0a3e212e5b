#pragma once

#include <string>
#include <vector>

#include "eval/agents/built_in_agents.h"
#include "support/documents/json.h"

namespace qubic {

// What one page carries. The program writes it into the page, whose engine reads it back.
struct Catalogue {
  static constexpr std::string_view kGeneral = "general";

  struct Opponent {
    Rules rules;
    std::string name;
    std::string spec;  // Its `file` is an index into the models, or kGeneral.
  };

  std::vector<Rules> games;  // The page opens with the first.
  std::vector<Opponent> opponents;
  std::vector<Model> models;   // A game's first one also plays the levels, and coaches.
  std::vector<Model> general;  // In any other game, the one of its kind does so.

  Json to_json() const;
  static Catalogue from_json(const Json& json);

  std::vector<Opponent> opponents_in(const Rules& rules) const;

  // It refers to this catalogue.
  ModelSource model_source() const;
};

}  // namespace qubic
