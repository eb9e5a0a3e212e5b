#include "train/self_play/shared_batches.h"

#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

namespace qubic {
namespace {

class SharedNetwork {
 public:
  explicit SharedNetwork(std::unique_ptr<BatchEvaluator> network) : network_(std::move(network)) {}

  // The first to ask in a batch has it evaluated, once the batch before is done.
  Evaluation evaluate(const Position& position) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Batch> batch = next_;
    const std::size_t row = batch->positions.size();
    batch->positions.push_back(position);
    if (row == 0) {
      lock.unlock();
      evaluate_next();
    } else {
      batch->answered.wait(lock, [&] { return batch->is_done; });
      lock.unlock();
    }
    if (batch->error) std::rethrow_exception(batch->error);
    return batch->evaluations[row];
  }

 private:
  struct Batch {
    std::vector<Position> positions;
    std::vector<Evaluation> evaluations;
    std::exception_ptr error;
    bool is_done = false;
    std::condition_variable answered;
  };

  void evaluate_next() {
    const std::scoped_lock turn(network_in_use_);
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Batch> batch = std::exchange(next_, std::make_shared<Batch>());
    lock.unlock();
    try {
      batch->evaluations.resize(batch->positions.size());
      network_->evaluate(batch->positions, batch->evaluations);
    } catch (const std::exception&) {
      batch->error = std::current_exception();
    }
    lock.lock();
    batch->is_done = true;
    lock.unlock();
    batch->answered.notify_all();
  }

  std::unique_ptr<BatchEvaluator> network_;
  std::mutex network_in_use_;
  std::mutex mutex_;  // Over `next_` and every `is_done`.
  std::shared_ptr<Batch> next_ = std::make_shared<Batch>();
};

class SharingEvaluator final : public Evaluator {
 public:
  explicit SharingEvaluator(std::shared_ptr<SharedNetwork> shared) : shared_(std::move(shared)) {}
  Evaluation evaluate(const Position& position) override { return shared_->evaluate(position); }

 private:
  std::shared_ptr<SharedNetwork> shared_;
};

}  // namespace

EvaluatorFactory sharing_batches(std::unique_ptr<BatchEvaluator> network) {
  return [shared = std::make_shared<SharedNetwork>(std::move(network))] {
    return std::make_unique<SharingEvaluator>(shared);
  };
}

}  // namespace qubic
