#include "support/present/chart.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/core/text.h"
#include "support/present/svg.h"

namespace qubic {
namespace {

constexpr Svg::Spot kPlotOrigin{54, 206};
constexpr Svg::Spot kPlotCorner{Svg::kUsualWidth - 20, 38};
constexpr std::size_t kMostDots = 40;

// Okabe and Ito's colours, which the colour-blind can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                              "#e69f00", "#56b4e9", "#000000", "#999999"};
constexpr std::array kDashes{"none", "7 3", "2 2", "8 3 2 3"};

class Axis {
 public:
  void include(double value) {
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }
  bool empty() const { return low_ > high_; }

  // Widens the range to round numbers, and returns them.
  std::vector<double> ticks(double least_step) {
    if (high_ - low_ < 1e-9) {
      low_ -= 1;
      high_ += 1;
    }
    const double rough = std::max((high_ - low_) / 6, least_step);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power       ? 1
                                 : rough <= 2 * power ? 2
                                 : rough <= 5 * power ? 5
                                                      : 10);
    std::vector<double> values;
    for (auto n = std::llround(std::floor(low_ / step)); n <= std::llround(std::ceil(high_ / step));
         ++n) {
      values.push_back(static_cast<double>(n) * step);
    }
    low_ = values.front();
    high_ = values.back();
    return values;
  }

  double pixel(double value, double from, double to) const {
    return std::lerp(from, to, (value - low_) / (high_ - low_));
  }

 private:
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = -low_;
};

}  // namespace

std::string Chart::svg() const {
  const auto scaled = [&](double x) { return logarithmic_x ? std::log10(std::max(x, 1e-6)) : x; };
  Axis across;
  Axis up;
  for (const Series& one : series) {
    for (const auto& [x, y, error_bar] : one.points) {
      across.include(scaled(x));
      for (const double end : error_bar.value_or(std::array{y, y})) up.include(end);
      up.include(y);
      if (bars) up.include(0);
    }
  }
  if (across.empty()) return "";
  for (const Span& span : spans) across.include(scaled(span.to));

  Svg svg(title);
  const auto column = [&](double x) { return across.pixel(x, kPlotOrigin.x, kPlotCorner.x); };
  const auto row = [&](double y) { return up.pixel(y, kPlotOrigin.y, kPlotCorner.y); };
  for (const double x : across.ticks(logarithmic_x || whole_x ? 1 : 0)) {
    svg.line({column(x), kPlotOrigin.y}, {column(x), kPlotCorner.y}, "#eee");
    svg.text({column(x), kPlotOrigin.y + 12}, "middle",
             fmt::format("{:.6g}", logarithmic_x ? std::pow(10, x) : x));
  }
  for (const double y : up.ticks(bars ? 1 : 0)) {
    svg.line({kPlotOrigin.x, row(y)}, {kPlotCorner.x, row(y)}, "#eee");
    svg.text({kPlotOrigin.x - 6, row(y)}, "end", fmt::format("{:.7g}", y));
  }
  double bottom = kPlotOrigin.y + 30;
  svg.text({(kPlotOrigin.x + kPlotCorner.x) / 2, bottom}, "middle", x_label);

  for (const auto& [name, from, to] : spans) {
    const double left = column(scaled(from));
    const double right = column(scaled(to));
    svg.area({{left, kPlotOrigin.y},
              {left, kPlotCorner.y},
              {right, kPlotCorner.y},
              {right, kPlotOrigin.y}},
             "#000000", 0.08);
    svg.text({(left + right) / 2, kPlotCorner.y - 7}, "middle", name);
  }

  std::size_t drawn = 0;
  for (const auto& [name, points, fixed_style] : series) {
    if (points.empty()) continue;
    const std::size_t style = fixed_style.value_or(drawn++);
    const char* const colour = kColours[style % kColours.size()];
    const char* const dashes = kDashes[style / kColours.size() % kDashes.size()];
    std::vector<Svg::Spot> curve;
    std::vector<Svg::Spot> band;
    for (const auto& [x, y, error_bar] : points) {
      const Svg::Spot spot{column(scaled(x)), row(y)};
      if (bars) {
        svg.line({spot.x, row(0)}, spot, colour, 6);
        continue;
      }
      curve.push_back(spot);
      if (points.size() <= kMostDots) svg.dot(spot, colour);
      if (!error_bar) continue;
      const Svg::Spot low{spot.x, row((*error_bar)[0])};
      const Svg::Spot high{spot.x, row((*error_bar)[1])};
      if (!bands || points.size() == 1) svg.line(low, high, colour);
      band.insert(band.begin(), low);
      band.push_back(high);
    }
    if (bands) svg.area(band, colour, 0.15);
    svg.curve(curve, colour, dashes);
    if (name.empty()) continue;
    bottom += 16;
    svg.curve({{kPlotOrigin.x, bottom}, {kPlotOrigin.x + 24, bottom}}, colour, dashes);
    svg.text({kPlotOrigin.x + 30, bottom}, "start", shortened(name, 54));
  }
  return svg.finish(Svg::kUsualWidth, bottom + 18);
}

}  // namespace qubic
