// Draws line charts as SVG.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

struct Point {
  double x;
  double y;
};

struct Series {
  std::string name;
  std::vector<Point> points;  ///< Joined in this order.
};

struct Axis {
  std::string label;
  bool logarithmic = false;  ///< Then points that are not above zero are left out.
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;  ///< The first is drawn boldest.
};

/// One picture with the charts side by side. They share the first one's legend, so their series must match.
std::string to_svg(const std::vector<Chart>& charts);

/// Writes that picture to a file, or throws.
void plot(const std::vector<Chart>& charts, const std::filesystem::path& path);

}  // namespace bench
