#include "play/user_files/page_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "eval/installed/installed_agents.h"
#include "mcts/model_files/model_file.h"
#include "mcts/model_files/shipped_models.h"
#include "play/levels/levels.h"

namespace qubic {
namespace {

constexpr std::size_t kLargestPage = 256 * kMegabyte;

// The start of the catalogue in a page that qubic wrote, or nothing for any other file.
std::string catalogue_in(const Path& file) {
  constexpr std::string_view kElement =
      R"(<script type="application/json" id="catalogue">{"games":)";
  const std::string html = read_file(file, kLargestPage);
  const std::size_t start = html.find(kElement);
  if (start == std::string::npos || html.find("<title>qubic</title>") > start) return "";
  return html.substr(start, html.find(R"("models":)", start) - start);
}

}  // namespace

PageFile::PageFile(Path shipped_models) : shipped_models_(std::move(shipped_models)) {
  for (const Path& file : general_models_in(shipped_models_))
    catalogue_.general.push_back(load_model(file));
}

void PageFile::add_shipped_games() {
  std::vector<Rules> games;
  for (const Path& file : files_in(shipped_models_, ".h5")) {
    if (std::ranges::count(general_models_in(shipped_models_), file) == 0)
      games.push_back(load_model(file).rules);
  }
  std::ranges::stable_sort(games, {}, [](const Rules& rules) {
    return std::tuple(rules != Rules(), -rules.dimensions(), rules.cell_count());
  });
  for (const Rules& rules : games) add_game(rules);
}

void PageFile::add_game(const Rules& rules) {
  if (std::ranges::count(catalogue_.games, rules) == 0) catalogue_.games.push_back(rules);
  const std::optional<Path> own = own_model_in(shipped_models_, rules);
  if (own && std::ranges::count(catalogue_.models, rules, &Model::rules) == 0)
    add_model(load_model(*own));
}

void PageFile::add_opponent(const Rules& rules, const std::string& spec) {
  Spec parsed(spec);
  if (starts_a_program(spec)) throw InputError("a page cannot run an outside engine");
  if (parsed.has("threads")) throw InputError("a page searches on one thread; leave out 'threads'");

  std::vector<std::string> options;
  const ModelSource files = model_files(shipped_models_);
  const ModelSource noting{[&](const Rules& wanted, const auto& file) {
    Model model = files.load(wanted, file);
    const bool is_general = !file && !own_model_in(shipped_models_, wanted);
    options.push_back(is_general ? fmt::format("file={}", Catalogue::kGeneral)
                                 : fmt::format("file={}", add_model(model)));
    return model;
  }};
  const Game game(rules);
  std::string name = with_levels(built_in_agents(noting), noting).load(game, spec).name;
  const bool is_named_by_file = parsed.has("file") && !parsed.has("name");
  if (is_named_by_file)
    name = fmt::format("{} ({})", parsed.kind(), directory_name(*parsed.text("file")));

  for (const auto& [key, value] : parsed.with_prefix("")) {
    if (key == "file" || key == "name") continue;
    options.push_back(value.empty() ? key : key + "=" + Spec::quote_value(value));
    if (is_named_by_file) name += ", " + options.back();
  }
  catalogue_.opponents.push_back(
      {rules, printable(name), fmt::format("{}:{}", parsed.kind(), fmt::join(options, ","))});
  add_game(rules);
}

std::size_t PageFile::add_model(const Model& model) {
  std::vector<Model>& models = catalogue_.models;
  const std::size_t index = std::ranges::find(models, model) - models.begin();
  if (index == models.size()) models.push_back(model);
  return index;
}

std::string PageFile::html(std::string empty_page) const {
  constexpr std::string_view kSlot = "{{catalogue}}";
  const std::size_t slot = empty_page.find(kSlot);
  if (slot == std::string::npos) throw Failure("the built page is damaged; install qubic again");
  std::string json;
  for (const char letter : json_line(catalogue_.to_json())) {
    // A name must not end the element that holds it.
    json += letter == '<' ? "\\u003c" : std::string(1, letter);
  }
  return empty_page.replace(slot, kSlot.size(), json);
}

bool is_web_page(const Path& file) { return !catalogue_in(file).empty(); }

bool is_web_page_of_boards(const Path& file) {
  return catalogue_in(file).ends_with(R"("opponents":[],)");
}

}  // namespace qubic
