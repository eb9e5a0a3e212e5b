#include "train/drill/drill.h"

#include "mcts/network/line_network.h"
#include "support/core/text.h"
#include "train/drill/exercise.h"

namespace qubic {
namespace {

// What the network is trained on between two audits.
class Syllabus {
 public:
  Syllabus(const Game& game, const Model& model, const Tutor& tutor, const Tutor::Review& review,
           const ReplayWindow& window)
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

  // Finds the mistakes that the model still makes, and says whether there are any.
  bool has_work_for(const Model& model) {
    const auto network = make_line_network(game_, model);
    unmended_.clear();
    for (const Exercise& mistake : mistakes_) {
      if (!mistake.is_passed_by(game_, *network)) unmended_.push_back(mistake);
    }
    return !unmended_.empty();
  }

  // The audit's other positions keep the strategy as it is, and self-play's keep the rest.
  const Sample& draw(Rng& rng) const {
    constexpr double kUnmendedShare = 0.08;
    constexpr double kMistakesShare = 0.1;
    constexpr double kAuditedShare = 0.55;
    double point = rng.uniform();
    for (const auto& [exercises, share] : {std::pair(&unmended_, kUnmendedShare),
                                           {&mistakes_, kMistakesShare},
                                           {&audited_, kAuditedShare}}) {
      point -= share;
      if (point < 0 && !exercises->empty())
        return (*exercises)[rng.below(exercises->size())].sample;
    }
    return window_.draw(rng);
  }

 private:
  const Game& game_;
  const ReplayWindow& window_;
  std::vector<Exercise> audited_;
  std::vector<Exercise> mistakes_;  // Of every audit so far.
  std::vector<Exercise> unmended_;
};

}  // namespace

bool drill(const Game& game, const TrainingConfig& config, const ReplayWindow& window,
           Learner& learner, int threads, const Monitor& monitor) {
  constexpr int kMostSteps = 250;
  constexpr int kStepsBetweenChecks = 5;
  const Model& model = learner.checkpoint().model;
  Tutor tutor(game, model, config.drill.simulations, threads);
  Rng rng(derive_seed(config.seed, SeedUse::kDrill));
  std::vector<Sample> batch(config.training.batch_size);

  monitor.note("drill: auditing the network. If it is stopped, the last iteration starts again");
  for (int round = 0;; ++round) {
    const Tutor::Review review = tutor.review(model, monitor);
    if (!review.is_won) {
      monitor.note("drill: the search finds no win for the first player to teach");
      return false;
    }
    monitor.note(fmt::format("drill: with no tree search, the network makes {} in the audit's {}",
                             counted(review.mistakes, "mistake"),
                             counted(std::ssize(review.positions), "choice")));
    if (review.mistakes == 0) return true;
    if (round == config.drill.rounds) {
      monitor.note("drill: its rounds are used up, and the model is not proved");
      return false;
    }

    Syllabus syllabus(game, model, tutor, review, window);
    const double rate =
        config.drill.learning_rate * (1 - static_cast<double>(round) / config.drill.rounds);
    run_with_helpers(threads, [&](Helpers& helpers) {
      for (int step = 0; step < kMostSteps; ++step) {
        monitor.throw_if_stopped();
        if (step % kStepsBetweenChecks == 0 && !syllabus.has_work_for(model)) return;
        for (Sample& sample : batch) sample = syllabus.draw(rng);
        learner.step(batch, rate, helpers);
      }
    });
  }
}

}  // namespace qubic
