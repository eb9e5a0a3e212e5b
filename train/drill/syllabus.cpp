#include "train/drill/syllabus.h"

#include "mcts/inference/line_network.h"

namespace qubic {

Syllabus::Syllabus(const Game& game, const Model& model, const Tutor& tutor,
                   const Tutor::Review& review, const ReplayWindow& window)
    : game_(game), window_(window) {
  const auto network = make_line_network(game, model);
  const auto add = [&](std::vector<Exercise>& exercises, const Position& position) {
    if (!window.excludes(position))
      exercises.push_back(Exercise::of(game, *network, position, tutor.notes().at(position)));
  };
  for (const Position& position : review.positions) add(audited_, position);
  for (const auto& [position, notes] : tutor.notes()) {
    if (!notes.bad.empty()) add(mistakes_, position);
  }
}

bool Syllabus::has_work_for(const Model& model) {
  const auto network = make_line_network(game_, model);
  unmended_.clear();
  for (const Exercise& mistake : mistakes_) {
    if (!mistake.is_passed_by(game_, *network)) unmended_.push_back(mistake);
  }
  return !unmended_.empty();
}

const Sample& Syllabus::draw(Rng& rng) const {
  constexpr double kUnmendedShare = 0.08;
  constexpr double kMistakesShare = 0.1;
  constexpr double kAuditedShare = 0.55;
  double point = rng.uniform();
  for (const auto& [exercises, share] : {std::pair(&unmended_, kUnmendedShare),
                                         {&mistakes_, kMistakesShare},
                                         {&audited_, kAuditedShare}}) {
    point -= share;
    if (point < 0 && !exercises->empty()) return (*exercises)[rng.below(exercises->size())].sample;
  }
  return window_.draw(rng);
}

}  // namespace qubic
