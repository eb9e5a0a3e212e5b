#include "train/cluster/cluster.h"

#include <cstdlib>
#include <map>
#include <mutex>
#include <numeric>
#include <thread>

#include "mcts/model_files/model_file.h"
#include "support/documents/json.h"
#include "train/rating/pair_player.h"

namespace qubic {
namespace {

using Tag = Transport::Tag;

// Looks now and then for rank 0's order to stop, on behalf of all the threads that are playing.
class Dismissal {
 public:
  explicit Dismissal(Transport& transport) : transport_(transport) {}

  bool has_come() {
    constexpr double kSecondsBetweenLooks = 0.002;
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock && !has_come_ && since_look_.seconds() > kSecondsBetweenLooks) {
      has_come_ = transport_.try_receive().has_value();
      since_look_ = {};
    }
    return has_come_;
  }

 private:
  Transport& transport_;
  std::mutex mutex_;
  Stopwatch since_look_;
  std::atomic<bool> has_come_ = false;
};

std::string play_pairs_job(const Json& header, const TrainingConfig& config,
                           std::string_view models, GameRange pairs, int threads,
                           const Monitor& monitor) {
  const std::size_t split = header.at("first_model_bytes");
  const Model model = decode_model(models.substr(0, split));
  const Game game(model.rules);
  std::vector<History> openings;
  for (int pair = pairs.first; pair < pairs.first + pairs.count; ++pair) {
    History& opening = openings.emplace_back(game);
    for (const int index : header.at("openings").at(pair)) opening.play(Move(index));
  }
  return encode_pairs(play_pairs(
      {game, config, model, decode_model(models.substr(split)), openings}, {threads}, monitor));
}

// A job is a line of JSON, then the model, or for pairs of games both models.
std::string play_job(std::string_view job, int threads, const Monitor& monitor) {
  const std::size_t line_end = job.find('\n');
  const Json header = parse_json_object(job.substr(0, line_end));
  Settings settings(header.at("config").get<std::string>(), "the config of rank 0");
  const TrainingConfig config = TrainingConfig::read_keys(settings);
  const GameRange games{header.at("first"), header.at("count")};
  const std::string_view models = job.substr(line_end + 1);
  if (header.contains("openings"))
    return play_pairs_job(header, config, models, games, threads, monitor);
  const Model model = decode_model(models);
  const Game game(model.rules);
  return encode_shard(
      play_shard({game, config, model, header.at("iteration"), games}, {threads}, monitor).shard);
}

}  // namespace

Transport::Message Transport::receive(const Monitor& monitor) {
  while (true) {
    if (std::optional<Message> message = try_receive()) return *std::move(message);
    monitor.throw_if_stopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Cluster::Cluster(Transport& transport, const Monitor& monitor)
    : transport_(transport), threads_(transport.ranks()) {
  for (int heard = 1; heard < transport.ranks(); ++heard) {
    const Transport::Message ready = transport.receive(monitor);
    threads_[ready.rank] = std::stoi(ready.bytes);
  }
}

int Cluster::threads() const { return std::accumulate(threads_.begin(), threads_.end(), 0); }

std::vector<Cluster::Part> Cluster::play(const ShardOrder& order, GameQueue& queue,
                                         int local_threads, const Monitor& monitor,
                                         ProgressMeter* progress) {
  return share_out({{"config", order.config.to_toml()}, {"iteration", order.iteration}},
                   encode_model(order.model), queue, local_threads, monitor, progress);
}

std::vector<Cluster::Part> Cluster::play(const PairsOrder& order, GameQueue& queue,
                                         int local_threads, const Monitor& monitor,
                                         ProgressMeter* progress) {
  const std::string model = encode_model(order.model);
  Json header{{"config", order.config.to_toml()}, {"first_model_bytes", model.size()}};
  for (const History& opening : order.openings) {
    Json& moves = header["openings"].emplace_back(Json::array());
    for (const Move move : opening.moves()) moves.push_back(move.index());
  }
  return share_out(std::move(header), model + encode_model(order.opponent), queue, local_threads,
                   monitor, progress);
}

std::vector<Cluster::Part> Cluster::share_out(Json header, const std::string& models,
                                              GameQueue& queue, int local_threads,
                                              const Monitor& monitor, ProgressMeter* progress) {
  std::map<int, GameRange> busy;
  // Half of a rank's fair share of what is left: jobs shrink, so that all ranks end together.
  const auto hand_out = [&](int rank) {
    const GameRange games =
        queue.take(threads_[rank] * std::max(1, queue.left() / (2 * (local_threads + threads()))));
    if (games.count == 0) return;
    header.update({{"first", games.first}, {"count", games.count}});
    transport_.send({rank, Tag::kJob, json_line(header) + models});
    busy[rank] = games;
  };
  for (int rank = 1; rank < transport_.ranks(); ++rank) hand_out(rank);

  std::vector<Part> parts;
  while (!busy.empty()) {
    Transport::Message reply = transport_.receive(monitor);
    if (reply.tag != Tag::kGames) throw Failure("rank {}: {}", reply.rank, reply.bytes);
    const GameRange games = busy.extract(reply.rank).mapped();
    parts.push_back({games.first, std::move(reply.bytes)});
    if (progress != nullptr) progress->advance(games.count);
    hand_out(reply.rank);
  }
  return parts;
}

void Cluster::dismiss(const Monitor& monitor) {
  for (int rank = 1; rank < transport_.ranks(); ++rank) transport_.send({rank, Tag::kStop, ""});
  for (int stopped = 1; stopped < transport_.ranks();) {
    if (transport_.receive(monitor).tag == Tag::kStopped) ++stopped;
  }
}

void serve(Transport& transport, int threads, const Monitor& monitor) {
  transport.send({0, Tag::kReady, std::to_string(threads)});
  Dismissal dismissal(transport);
  const Monitor until_dismissed = monitor.also_stopping_when([&] { return dismissal.has_come(); });
  while (true) {
    const Transport::Message order = transport.receive(monitor);
    if (order.tag == Tag::kStop) break;
    try {
      transport.send({0, Tag::kGames, play_job(order.bytes, threads, until_dismissed)});
    } catch (const Stopped&) {
      monitor.throw_if_stopped();
      break;
    } catch (const std::runtime_error& error) {
      transport.send({0, Tag::kError, error.what()});
    }
  }
  transport.send({0, Tag::kStopped, ""});
}

bool is_launched_by_mpi() {
  if (std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr) return true;  // By Open MPI's mpirun.
  // Where PMIx is a cluster's default, srun sets PMIX_RANK for every task, even a lone shell.
  const char* const tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return std::getenv("PMIX_RANK") != nullptr && tasks != nullptr && std::string_view(tasks) != "1";
}

}  // namespace qubic
