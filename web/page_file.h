#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eval/agents/game_record.h"
#include "support/system/files.h"
#include "web/catalogue.h"

namespace qubic {

// Gathers what a page is to carry, and writes it into the built, empty page.
class PageFile {
 public:
  explicit PageFile(Path shipped_models) : shipped_models_(std::move(shipped_models)) {}

  void add_shipped_games();

  // With its shipped model, unless an opponent has brought one.
  void add_game(const Rules& rules);

  // No path of its spec reaches the page. Throws InputError if the agent cannot play there.
  void add_opponent(const Rules& rules, const std::string& spec);

  const Catalogue& catalogue() const { return catalogue_; }

  std::string html(std::string empty_page) const;

 private:
  std::size_t add_model(const Model& model);

  Path shipped_models_;
  Catalogue catalogue_;
};

// The address at which a page with this file name shows the game. docs/web.md has the format.
std::string link_to_game(std::string_view page, const History& history, std::string_view title);

}  // namespace qubic
