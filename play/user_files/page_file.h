#pragma once

#include <string>

#include "play/formats/catalogue.h"
#include "support/system/files.h"
#include "support/system/output.h"

namespace qubic {

// Gathers what a page is to carry, and writes it into the built, empty page.
class PageFile {
 public:
  // Every page carries the general models, and so plays any board.
  explicit PageFile(Path shipped_models);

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

bool is_web_page(const Path& file);
inline constexpr Purpose kWebPage{"a web page", is_web_page};

// One that a report links to. It carries no opponent, so nobody's model goes with it.
bool is_web_page_of_boards(const Path& file);
inline constexpr Purpose kPageOfBoards{"a report's page of boards", is_web_page_of_boards};

}  // namespace qubic
