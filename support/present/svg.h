#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/present/html.h"

namespace qubic {

// A drawing in pixels, with y downwards, that can stand in a page or in a file of its own.
class Svg {
 public:
  struct Spot {
    double x;
    double y;
  };

  // Narrow enough for its text to be read on a phone. A page enlarges it where there is room.
  static constexpr double kUsualWidth = 400;

  explicit Svg(std::string_view title) : title_(escape_html(title)) {}

  static bool has_written(std::string_view text) {
    return text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=)") &&
           text.find(R"(<text x="8" y="20" font-size="14" font-weight="bold">)") !=
               std::string_view::npos;
  }

  // The anchor is "start", "middle" or "end".
  void text(Spot at, std::string_view anchor, std::string_view words,
            std::string_view colour = "#444") {
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)",
                         at.x, at.y + 4, anchor, colour, escape_html(words));
  }
  void line(Spot from, Spot to, std::string_view colour, double width = 1) {
    body_ +=
        fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)",
                    from.x, from.y, to.x, to.y, colour, width);
  }
  void curve(const std::vector<Spot>& spots, std::string_view colour, std::string_view dashes) {
    body_ += fmt::format(
        R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)",
        listed(spots), colour, dashes);
  }
  void area(const std::vector<Spot>& outline, std::string_view colour, double opacity) {
    body_ += fmt::format(R"(<polygon points="{}" fill="{}" fill-opacity="{}"/>)", listed(outline),
                         colour, opacity);
  }
  void dot(Spot at, std::string_view colour) {
    body_ +=
        fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"/>)", at.x, at.y, colour);
  }
  void square(Spot corner, double side, std::string_view colour, double opacity) {
    body_ += fmt::format(
        R"(<rect x="{0:.1f}" y="{1:.1f}" width="{2}" height="{2}" fill="{3}" fill-opacity="{4:.2f}" stroke="#ccc"/>)",
        corner.x, corner.y, side, colour, opacity);
  }

  std::string finish(double width, double height) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{0}" width="{1}" height="{2}" viewBox="0 0 {1} {2}" font-family="sans-serif" font-size="12">)"
        R"(<rect width="100%" height="100%" fill="white"/><text x="8" y="20" font-size="14" font-weight="bold">{0}</text>{3}</svg>)"
        "\n",
        title_, width, height, body_);
  }

 private:
  static std::string listed(const std::vector<Spot>& spots) {
    std::string text;
    for (const auto [x, y] : spots) text += fmt::format("{:.1f},{:.1f} ", x, y);
    return text;
  }

  std::string title_;
  std::string body_;
};

}  // namespace qubic
