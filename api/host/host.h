#pragma once

#include "api/operation/request.h"
#include "eval/outside_engines/protocol_log.h"
#include "train/sweep/sweep_order.h"

namespace qubic {

// A front end that has files, threads and processes: the program or Python.
class Host {
 public:
  explicit Host(Path shipped_files) : shipped_files_(std::move(shipped_files)) {}

  // All that an operation with these options needs. It refers to this host.
  Context open(const Options& options, Monitor monitor);

  // Throws Failure if the option `log` asked for a file that could not be written whole.
  void close() const;

  // The folder of shipped "configs", "models" or "web".
  Path shipped(std::string_view name) const;

  // The built page, with no models in it. Throws Failure, saying what to install, if there is none.
  std::string empty_web_page() const;

  // How the user starts the program, for the commands that results suggest.
  std::string launcher = "qubic";

  // Asked only for a config that needs LibTorch. Throws InputError if it cannot be used.
  std::function<ReferenceFactory(const std::string& device)> open_device;

  // The networks that the caller has brought, by `network.name`, each with the config keys that it
  // sets unless the caller does. Those with `network.custom` come from `make_custom`.
  std::map<std::string, std::map<std::string, Settings::Value>> networks;
  CustomNetworkFactory make_custom;

  RemotePlayers* remote_players = nullptr;

 private:
  Path shipped_files_;
  std::shared_ptr<ProtocolLog> log_;
};

Option log_option();

}  // namespace qubic
