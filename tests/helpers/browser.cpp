#include "tests/helpers/browser.h"

#include <unistd.h>

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/command_line.h"
#include "tests/helpers/process.h"

namespace qubic::test {

std::optional<Path> find_browser() {
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    try {
      return CommandLine::parse(name).program;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

LoadedPage load_in_browser(const Path& file) {
  const Scratch profile;
  Words command{*find_browser(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + profile.path().string(),
                "--enable-logging=stderr",
                "--dump-dom"};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");  // As root it will not start otherwise.
  const Finished finished = Process(command + Words{"file://" + file.string()}).wait();
  if (finished.status != 0) throw Failure("the browser failed: {}", finished.err);
  LoadedPage page{finished.out};
  for (const std::string_view line : split(finished.err, '\n')) {
    if (line.find(":CONSOLE") != std::string_view::npos) page.complaints += line;
  }
  return page;
}

}  // namespace qubic::test
