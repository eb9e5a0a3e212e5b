#pragma once

#include <vector>

#include "train/data/replay_window.h"
#include "train/drill/exercise.h"

namespace qubic {

// What the network is trained on between two audits.
class Syllabus {
 public:
  Syllabus(const Game& game, const Model& model, const Tutor& tutor, const Tutor::Review& review,
           const ReplayWindow& window);

  // Finds the mistakes that the model still makes, and says whether there are any.
  bool has_work_for(const Model& model);

  // The audit's other positions keep the strategy as it is, and self-play's keep the rest.
  const Sample& draw(Rng& rng) const;

 private:
  const Game& game_;
  const ReplayWindow& window_;
  std::vector<Exercise> audited_;
  std::vector<Exercise> mistakes_;  // Of every audit so far.
  std::vector<Exercise> unmended_;
};

}  // namespace qubic
