#include "support/present/html.h"

#include <fmt/format.h>

#include "support/core/text.h"
#include "support/system/output.h"

namespace qubic {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h2 { border-bottom: 1px solid #ddd; margin-top: 1.4em }
h1, p, pre { overflow-wrap: anywhere }
p { max-width: 50em }
pre { white-space: pre-wrap; margin: -.6em 0 1em 1em }
.lead { font-size: 1.15em; background: #eef5fa; border-left: 4px solid #0072b2; padding: .3em .9em }
.lead p { margin: .5em 0 }
.terms { color: #555; font-size: .93em }
svg { width: 520px; max-width: 100%; height: auto; vertical-align: top }
div { overflow-x: auto; margin-bottom: 1em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; text-align: right; border-bottom: 1px solid #e4e4e4 }
td { white-space: nowrap }
.label { text-align: left; white-space: normal }
@media (max-width: 600px) {
  body { margin: 1em auto; padding: 0 .7em }
  h1 { font-size: 1.4em }
  .lead { font-size: 1.05em }
  table { font-size: .85em }
  th, td { padding: .25em .35em }
}
.choice label { margin-right: 1em }
.choice section { display: none; margin-top: 1em }
)";

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string title_of_report(const Path& file) {
  constexpr std::string_view kTitle = "<title>";
  const std::string text = start_of_text(file);
  const std::size_t title = text.find(kTitle);
  // Every release has begun its reports with these lines.
  if (!text.starts_with(kHead.substr(0, kHead.find("<style>"))) || title == std::string::npos)
    return "";
  return text.substr(title + kTitle.size(), text.find('<', title + 1) - title - kTitle.size());
}

void HtmlPage::heading(std::string_view text) {
  body_ += fmt::format("<h2>{}</h2>\n", escape_html(text));
}

void HtmlPage::paragraph(std::string_view text) {
  body_ += fmt::format("<p>{}</p>\n", escape_html(text));
}

void HtmlPage::lead(const std::vector<std::string>& paragraphs) {
  body_ += "<section class=\"lead\">\n";
  for (const std::string& text : paragraphs) paragraph(text);
  body_ += "</section>\n";
}

void HtmlPage::explanation(std::string_view text) {
  body_ += fmt::format("<p class=\"terms\">{}</p>\n", escape_html(text));
}

void HtmlPage::command(std::string_view text) {
  body_ += fmt::format("<pre>{}</pre>\n", escape_html(text));
}

void HtmlPage::table(const Table& table, const std::vector<std::string>& addresses) {
  const auto add_row = [&](std::string_view tag, const std::vector<std::string>& cells,
                           std::string_view address) {
    body_ += "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      std::string content = escape_html(cells[column]);
      if (column == 0 && !address.empty())
        content = fmt::format("<a href=\"{}\">{}</a>", escape_html(address), content);
      body_ += fmt::format("<{0}{1}>{2}</{0}>", tag,
                           column < table.label_columns ? " class=\"label\"" : "", content);
    }
    body_ += "</tr>\n";
  };
  body_ += "<div><table>\n";
  add_row("th", table.header, "");
  for (std::size_t row = 0; row < table.rows.size(); ++row)
    add_row("td", table.rows[row], addresses.empty() ? "" : addresses[row]);
  body_ += "</table></div>\n";
}

void HtmlPage::figure(std::string_view svg) { body_ += svg; }

void HtmlPage::choice_of_figures(
    const std::vector<std::pair<std::string, std::string>>& labelled_svg) {
  std::string buttons;
  std::string sections;
  for (std::size_t index = 0; const auto& [label, svg] : labelled_svg) {
    ++index;
    style_ +=
        fmt::format("#choice{0}:checked ~ section:nth-of-type({0}) {{ display: block }}\n", index);
    buttons += fmt::format(
        R"(<input type="radio" name="choice" id="choice{0}"{1}><label for="choice{0}">{2}</label>)",
        index, index == 1 ? " checked" : "", escape_html(label));
    sections += fmt::format("<section>{}</section>\n", svg);
  }
  body_ += fmt::format("<div class=\"choice\">{}\n{}</div>\n", buttons, sections);
}

std::string HtmlPage::document() const {
  return fmt::format(
      "{0}{3}</style>\n<title>{1}</title></head><body>\n<h1>{1}</h1>\n{2}</body></html>\n", kHead,
      escape_html(title_), body_, style_);
}

}  // namespace qubic
