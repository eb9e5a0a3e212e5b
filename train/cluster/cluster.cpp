#include "train/cluster/cluster.h"

#include <map>
#include <mutex>
#include <numeric>
#include <thread>

#include "mcts/network/model_file.h"
#include "support/formats/json.h"

namespace qubic {
namespace {

using Tag = Transport::Tag;

struct Dismissed : std::exception {};

// A job is a line of JSON, then the model.
std::string play_job(std::string_view job, int threads, const ShardHooks& hooks) {
  const std::size_t line_end = job.find('\n');
  const Json header = parse_json_object(job.substr(0, line_end));
  Settings settings(header.at("config").get<std::string>(), "the config of rank 0");
  const TrainingConfig config = TrainingConfig::read_keys(settings);
  const Model model = decode_model(job.substr(line_end + 1));
  const Game game(model.rules);
  const GameRange games{header.at("first"), header.at("count")};
  return encode_shard(
      play_shard({game, config, model, header.at("iteration"), games}, threads, hooks).shard);
}

}  // namespace

Transport::Message Transport::receive(const std::function<void()>& poll) {
  while (true) {
    if (std::optional<Message> message = try_receive()) return *std::move(message);
    poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Cluster::Cluster(Transport& transport) : transport_(transport), threads_(transport.ranks()) {
  for (int heard = 1; heard < transport.ranks(); ++heard) {
    const Transport::Message ready = transport.receive();
    threads_[ready.rank] = std::stoi(ready.bytes);
  }
}

int Cluster::threads() const { return std::accumulate(threads_.begin(), threads_.end(), 0); }

std::vector<Cluster::Part> Cluster::play(const ShardOrder& order, const std::string& encoded_model,
                                         GameQueue& queue, int local_threads,
                                         const ShardHooks& hooks) {
  Json header{{"config", order.config.to_toml()}, {"iteration", order.iteration}};
  std::map<int, GameRange> busy;
  // Half of a rank's fair share of what is left: jobs shrink, so that all ranks end together.
  const auto hand_out = [&](int rank) {
    const GameRange games =
        queue.take(threads_[rank] * std::max(1, queue.left() / (2 * (local_threads + threads()))));
    if (games.count == 0) return;
    header.update({{"first", games.first}, {"count", games.count}});
    transport_.send({rank, Tag::kJob, json_line(header) + encoded_model});
    busy[rank] = games;
  };
  for (int rank = 1; rank < transport_.ranks(); ++rank) hand_out(rank);

  std::vector<Part> parts;
  while (!busy.empty()) {
    Transport::Message reply = transport_.receive(hooks.poll);
    if (reply.tag != Tag::kGames) throw Failure("rank {}: {}", reply.rank, reply.bytes);
    const GameRange games = busy.extract(reply.rank).mapped();
    parts.push_back({games.first, std::move(reply.bytes)});
    hooks.on_games(games.count);
    hand_out(reply.rank);
  }
  return parts;
}

void Cluster::dismiss() {
  for (int rank = 1; rank < transport_.ranks(); ++rank) transport_.send({rank, Tag::kStop, ""});
  for (int stopped = 1; stopped < transport_.ranks();) {
    if (transport_.receive().tag == Tag::kStopped) ++stopped;
  }
}

void serve(Transport& transport, int threads) {
  std::mutex mutex;
  bool dismissed = false;
  const auto watch_for_stop = [&] {
    throw_if_interrupted();
    const std::unique_lock lock(mutex, std::try_to_lock);
    if (!lock) return;
    dismissed = dismissed || transport.try_receive();
    if (dismissed) throw Dismissed();
  };
  transport.send({0, Tag::kReady, std::to_string(threads)});
  while (!dismissed) {
    const Transport::Message order = transport.receive();
    if (order.tag == Tag::kStop) break;
    try {
      transport.send({0, Tag::kGames, play_job(order.bytes, threads, {.poll = watch_for_stop})});
    } catch (const Dismissed&) {
      break;
    } catch (const std::runtime_error& error) {
      transport.send({0, Tag::kError, error.what()});
    }
  }
  transport.send({0, Tag::kStopped, ""});
}

}  // namespace qubic
