#pragma once

#include <span>
#include <string>
#include <vector>

#include "svmip/base/interval.hpp"

namespace svmip {

/// Text that stays text in HTML and SVG, within an attribute too.
std::string escape(std::string_view text);
/// The same, cut to about `most` characters to fit a plot.
std::string escape_short(std::string_view text, std::size_t most);

/// From Okabe and Ito's palette for colour-blind readers.
inline constexpr std::string_view kBlue = "#0072B2";
inline constexpr std::string_view kOrange = "#E69F00";
inline constexpr std::string_view kGreen = "#009E73";
inline constexpr std::string_view kVermilion = "#D55E00";
inline constexpr std::string_view kPurple = "#CC79A7";
inline constexpr std::string_view kSky = "#56B4E9";
inline constexpr std::string_view kInk = "#1a1a1a";
inline constexpr std::string_view kGrey = "#777777";

struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  std::string_view colour = kInk;
  double width = 1.5;
  std::string_view dashes = "none";
};

enum class Shape { Circle, Triangle, Ring, Square };

struct Marker {
  Shape shape = Shape::Circle;
  std::string_view colour = kInk;
  double radius = 3;
};

struct Axis {
  Interval range;
  std::string label;
  bool whole_numbers = false;
  std::vector<std::string> names{};  ///< If given, these stand at 0, 1, 2 in place of numbers.
};

/// The range with a share of its length added at each end. A single value gets a length.
Interval with_padding(const Interval& range, double share);

/// One chart with labelled axes and a legend above it. All text is escaped here.
class Plot {
 public:
  static constexpr double kWidth = 640;  ///< Of the area within the axes.

  Plot(Axis x, Axis y, double height);

  void line(std::span<const Point> points, const Stroke& stroke);
  void box(const Interval& x, const Interval& y, std::string_view colour);
  void mark(std::span<const Point> points, const Marker& marker);
  /// A dashed line from the bottom to the top.
  void rule_at(double x);
  void explain(const Stroke& stroke, std::string_view text);
  void explain(const Marker& marker, std::string_view text);

  /// An svg element. `title` describes it to those who cannot see it.
  [[nodiscard]] std::string svg(std::string_view title) const;

 private:
  [[nodiscard]] Point pixel(Point point) const;
  [[nodiscard]] std::string axes() const;
  void add_to_legend(const std::string& symbol, std::string_view text);

  Axis x_;
  Axis y_;
  double height_;
  double left_;
  double width_;
  std::string marks_;
  std::string legend_;
  Point legend_end_;
};

}  // namespace svmip
