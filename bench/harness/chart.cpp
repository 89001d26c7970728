#include "harness/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <stdexcept>
#include <string_view>

namespace bench {
namespace {

// In pixels: a chart's plotting area, and the room around it.
constexpr double width = 330;
constexpr double height = 300;
constexpr double left = 70;
constexpr double top = 40;
constexpr double bottom = 55;
constexpr double legend_width = 240;

// Okabe and Ito's colours, which the colour-blind can tell apart. Further series repeat them with dashes.
constexpr std::array colours{"#d55e00", "#000000", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

/// The ticks of an axis, of which the first and the last are its ends.
class Scale {
 public:
  Scale(const Axis& axis, const std::vector<Series>& all, double Point::* coordinate) : logarithmic_{axis.logarithmic} {
    std::vector<double> values;
    for (const Series& series : all) {
      for (const Point& point : series.points) {
        if (shows(point.*coordinate)) {
          values.push_back(position(point.*coordinate));
        }
      }
    }
    if (!logarithmic_ || values.empty()) {
      values.push_back(0);
    }
    const auto [low, high] = std::ranges::minmax(values);
    step_ = logarithmic_ || low == high ? 1 : round_step((high - low) / 6);
    first_ = static_cast<int>(std::floor(low / step_));
    last_ = std::max(first_ + 1, static_cast<int>(std::ceil(high / step_)));
  }

  [[nodiscard]] bool shows(double value) const { return std::isfinite(position(value)); }

  /// From 0 at the first tick to 1 at the last.
  [[nodiscard]] double share(double value) const { return (position(value) / step_ - first_) / (last_ - first_); }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int tick = first_; tick <= last_; ++tick) {
      values.push_back(logarithmic_ ? std::pow(10, tick) : tick * step_);
    }
    return values;
  }

 private:
  [[nodiscard]] double position(double value) const { return logarithmic_ ? std::log10(value) : value; }

  static double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    constexpr std::array factors{1.0, 2.0, 5.0, 10.0};
    return power * *std::ranges::lower_bound(factors.begin(), factors.end() - 1, least / power);
  }

  bool logarithmic_;
  double step_;
  int first_;
  int last_;
};

std::string abbreviate(double value) {
  if (std::abs(value) >= 1e6) {
    return fmt::format("{:g}M", value / 1e6);
  }
  return std::abs(value) >= 1e3 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

std::string text(Point at, std::string_view anchor, std::string_view words, int degrees = 0) {
  std::string escaped;
  for (const char letter : words) {
    escaped += letter == '<' || letter == '&' ? fmt::format("&#{};", int{letter}) : std::string{letter};
  }
  return fmt::format("<text transform='translate({:.1f} {:.1f}) rotate({})' text-anchor='{}'>{}</text>\n", at.x, at.y,
                     degrees, anchor, escaped);
}

std::string grid_line(Point from, Point to) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='#ddd'/>\n", from.x, from.y, to.x, to.y);
}

std::string line(std::size_t series, const std::vector<Point>& points) {
  const char* const colour = colours[series % colours.size()];
  std::string corners;
  std::string dots;
  for (const Point& point : points) {
    corners += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.5'/>", point.x, point.y);
  }
  return fmt::format(
      "<g fill='{0}'><polyline points='{1}' fill='none' stroke='{0}' stroke-width='{2}' stroke-dasharray='{3}'/>{4}"
      "</g>\n",
      colour, corners, series == 0 ? 3 : 1.3, series < colours.size() ? "none" : "5 3", dots);
}

std::string draw(const Chart& chart, double x) {
  const Scale across{chart.x, chart.series, &Point::x};
  const Scale up{chart.y, chart.series, &Point::y};
  const auto x_of = [&](double value) { return x + width * across.share(value); };
  const auto y_of = [&](double value) { return top + height * (1 - up.share(value)); };
  constexpr double base = top + height;

  std::string svg = text({x + width / 2, top - 16}, "middle", chart.title) +
                    text({x + width / 2, base + 40}, "middle", chart.x.label) +
                    text({x - 42, top + height / 2}, "middle", chart.y.label, -90);
  for (const double tick : across.ticks()) {
    svg += grid_line({x_of(tick), top}, {x_of(tick), base}) + text({x_of(tick), base + 18}, "middle", abbreviate(tick));
  }
  for (const double tick : up.ticks()) {
    svg += grid_line({x, y_of(tick)}, {x + width, y_of(tick)}) + text({x - 6, y_of(tick) + 4}, "end", abbreviate(tick));
  }
  for (std::size_t series = chart.series.size(); series-- > 0;) {
    std::vector<Point> pixels;
    for (const Point& point : chart.series[series].points) {
      if (across.shows(point.x) && up.shows(point.y)) {
        pixels.push_back({x_of(point.x), y_of(point.y)});
      }
    }
    svg += line(series, pixels);
  }
  return svg;
}

}  // namespace

std::string to_svg(const std::vector<Chart>& charts) {
  std::string body;
  double x = 0;
  for (const Chart& chart : charts) {
    body += draw(chart, x + left);
    x += left + width;
  }
  const std::vector<Series>& legend = charts.at(0).series;
  for (std::size_t series = 0; series < legend.size(); ++series) {
    const double y = top + 10 + 20 * static_cast<double>(series);
    body += line(series, {{x + 20, y}, {x + 48, y}}) + text({x + 56, y + 4}, "start", legend[series].name);
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' font-family='sans-serif' font-size='12'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
      x + legend_width, top + height + bottom, body);
}

void plot(const std::vector<Chart>& charts, const std::filesystem::path& path) {
  std::ofstream file{path};
  if (!(file << to_svg(charts) << std::flush)) {
    throw std::runtime_error{fmt::format("cannot write {}", path.string())};
  }
}

}  // namespace bench
