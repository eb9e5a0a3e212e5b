#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace qubic {

struct Chart {
  struct Point {
    double x = 0;
    double y = 0;
    std::optional<std::array<double, 2>> error_bar;  // The range of y.
  };

  struct Series {
    std::string name;
    std::vector<Point> points;         // They are joined in order.
    std::optional<std::size_t> style;  // Its colour and dashes, to keep them from chart to chart.
  };

  // A stretch of x that is shaded and named.
  struct Span {
    std::string name;
    double from = 0;
    double to = 0;
  };

  std::string title;
  std::string x_label;
  bool logarithmic_x = false;
  bool whole_x = false;
  bool bars = false;   // Counts, drawn up from zero.
  bool bands = false;  // Error bars are joined into a band.
  std::vector<Series> series;
  std::vector<Span> spans;

  // Empty if there is no point to draw.
  std::string svg() const;
};

}  // namespace qubic
