#include "train/drill/drill.h"

#include <algorithm>

#include "support/core/text.h"
#include "support/system/output.h"
#include "train/drill/drill_state.h"
#include "train/drill/syllabus.h"

namespace qubic {
namespace {

DrillState first_state(const DrillOrder& order, const Checkpoint& start, const Monitor& monitor) {
  if (std::filesystem::exists(order.state_file)) {
    try {
      DrillState saved = load_drill_state(order.game, order.state_file);
      if (saved.student.model.iteration == start.model.iteration &&
          saved.student.model.shape == start.model.shape) {
        monitor.note(fmt::format("drill: going on after round {}", saved.mistakes.size()));
        return saved;
      }
    } catch (const InputError& error) {
      throw InputError("{}. Restore the file, or delete it to start the drill again", error.what());
    }
  }
  monitor.note("drill: auditing the network");
  return {.student = start, .random_state = derive_seed(order.config.seed, SeedUse::kDrill)};
}

class Drill {
 public:
  Drill(const DrillOrder& order, const Model& tutors_model, DrillState state)
      : order_(order),
        config_(order.config.drill),
        tutor_(order.game, tutors_model, config_.simulations, order.threads,
               std::move(state.notes)),
        learner_({{order.game, order.on_device}}, std::move(state.student), order.config.training,
                 order.threads),
        mistakes_(std::move(state.mistakes)),
        rng_(state.random_state),
        earlier_seconds_(state.seconds) {}

  DrillResult run(const Monitor& monitor) {
    while (true) {
      const Tutor::Review review = tutor_.review(student(), monitor);
      if (!review.is_won) {
        monitor.note("drill: the search finds no win for the first player to teach");
        return {};
      }
      monitor.note(fmt::format("drill: with no tree search, the network makes {} in the audit's {}",
                               counted(review.mistakes, "mistake"),
                               counted(std::ssize(review.positions), "choice")));
      if (review.mistakes == 0) return {true, learner_.checkpoint()};
      const double share_done = static_cast<double>(mistakes_.size()) / config_.rounds;
      if (share_done >= 1) {
        monitor.note("drill: its rounds are used up, and the model is not proved");
        return {false, learner_.checkpoint()};
      }
      mistakes_.push_back(review.mistakes);
      if (is_not_getting_there(mistakes_)) {
        monitor.note(
            "drill: it gives up, since the mistakes are not getting fewer. The model stays as it "
            "was trained");
        return {};
      }
      teach(review, config_.learning_rate * (1 - share_done), monitor);
      save();
    }
  }

 private:
  const Model& student() const { return learner_.checkpoint().model; }

  void teach(const Tutor::Review& review, double rate, const Monitor& monitor) {
    constexpr int kMostSteps = 250;
    constexpr int kStepsBetweenChecks = 5;
    Syllabus syllabus(order_.game, student(), tutor_, review, order_.window);
    std::vector<Sample> batch(order_.config.training.batch_size);
    run_with_helpers(order_.threads, [&](Helpers& helpers) {
      for (int step = 0; step < kMostSteps; ++step) {
        monitor.throw_if_stopped();
        if (step % kStepsBetweenChecks == 0 && !syllabus.has_work_for(student())) return;
        for (Sample& sample : batch) sample = syllabus.draw(rng_);
        learner_.step(batch, rate, helpers);
      }
    });
  }

  void save() const {
    if (!learner_.checkpoint().is_finite())
      throw Failure("the loss diverged in the drill; try a lower drill.learning_rate");
    const DrillState state{learner_.checkpoint(), tutor_.notes(), mistakes_, rng_.state(),
                           earlier_seconds_ + watch_.seconds()};
    publish_file(order_.state_file, kStateOfAJob, encode_drill_state(order_.game, state));
  }

  const DrillOrder& order_;
  const DrillConfig& config_;
  Tutor tutor_;
  Learner learner_;
  std::vector<std::int64_t> mistakes_;
  Rng rng_;
  double earlier_seconds_;
  Stopwatch watch_;
};

}  // namespace

// The last few mistakes often take many rounds, so a standstill among those is no sign.
bool is_not_getting_there(std::span<const std::int64_t> mistakes) {
  constexpr std::int64_t kFewMistakes = 10;
  constexpr std::ptrdiff_t kPatience = 3;
  const auto fewest = std::ranges::min_element(mistakes);
  return mistakes.end() - fewest > kPatience && *fewest > kFewMistakes;
}

DrillResult drill(const DrillOrder& order, const Checkpoint& start, const Monitor& monitor) {
  DrillState state = first_state(order, start, monitor);
  const double earlier_seconds = state.seconds;
  const Monitor in_time = monitor.also_stopping_after(order.most_seconds - earlier_seconds);
  DrillResult result;
  if (!finishes_in_time(
          monitor, [&] { result = Drill(order, start.model, std::move(state)).run(in_time); })) {
    monitor.note(fmt::format(
        "drill: it gives up, since its {:.1f} seconds are over. The model stays as it was trained. "
        "The key drill.seconds gives a drill more time",
        order.most_seconds));
  }
  result.earlier_seconds = earlier_seconds;
  return result;
}

}  // namespace qubic
