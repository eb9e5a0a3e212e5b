#pragma once

#include <functional>
#include <optional>
#include <string>

#include "mcts/network/model.h"
#include "support/core/spec.h"

namespace qubic {

// The options with which a spec names its network.
struct ModelChoice {
  std::optional<std::string> file;  // Without one, the game's shipped model or the general one.
  bool transfer = false;

  static ModelChoice read(Spec& spec);
};

// Where agents get their networks: from files here, and from memory in the web page.
struct ModelSource {
  // The one that `file` names, whatever its game. Without one, the shipped model of this game, or
  // else the general model as one of this game. Throws InputError.
  std::function<Model(const Rules&, const std::optional<std::string>& file)> load;

  // As `load`, but always a model of this game. One of another game is refused without `transfer`.
  Model get(const Rules& rules, const ModelChoice& choice = {}) const;
};

}  // namespace qubic
