#pragma once

#include <string>
#include <string_view>

#include "support/present/table.h"
#include "support/system/files.h"

namespace qubic {

// Text made safe for an element or a quoted attribute.
std::string escape_html(std::string_view text);

// The title of a file that an HtmlPage wrote, or nothing for any other file.
std::string title_of_report(const Path& file);

// A page that needs no other file, and whose policy forbids scripts and requests.
class HtmlPage {
 public:
  explicit HtmlPage(std::string title) : title_(std::move(title)) {}

  // These take plain text.
  void heading(std::string_view text);
  void paragraph(std::string_view text);
  void lead(const std::vector<std::string>& paragraphs);  // The page's answer, set apart.
  void explanation(std::string_view text);                // Of terms, in smaller type.
  void command(std::string_view text);

  // Given addresses, each row's first cell is a link.
  void table(const Table& table, const std::vector<std::string>& addresses = {});

  // Figures in a row share the page's width.
  void figure(std::string_view svg);

  // Sets of figures, each under a label, of which the reader picks one. A page has one such choice.
  void choice_of_figures(const std::vector<std::pair<std::string, std::string>>& labelled_svg);

  std::string document() const;

 private:
  std::string title_;
  std::string style_;
  std::string body_;
};

}  // namespace qubic
