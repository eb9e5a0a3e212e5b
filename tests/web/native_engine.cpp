// The page's engine, built natively and given the shipped model files. It answers each line of
// stdin.

#include <iostream>

#include "play/user_files/page_file.h"
#include "web/bridge/bridge.h"

int main() try {
  qubic::PageFile page(qubic::Path(QUBIC_SOURCE_DIR) / "models");
  page.add_shipped_games();
  const qubic::Bridge bridge(page.catalogue());
  for (std::string request; std::getline(std::cin, request);)
    std::cout << bridge.answer(request) << std::flush;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
