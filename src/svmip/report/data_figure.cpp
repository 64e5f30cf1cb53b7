// The examples in a plane, with the boundary and margins. Two features are their own plane. With
// more, it is the decision value against the first principal axis of what that leaves unexplained.
#include <algorithm>
#include <numeric>
#include <random>

#include "svmip/report/contour.hpp"
#include "svmip/report/figures.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostPoints = 2000;
constexpr std::size_t kKernelCells = 100;
constexpr double kPlotHeight = 440;
constexpr std::array<Stroke, 5> kComparisonStrokes{{{kVermilion, 2, "9 4"},
                                                    {kGreen, 2, "2 3"},
                                                    {kPurple, 2, "10 3 2 3"},
                                                    {kSky, 2, "14 4"},
                                                    {kGrey, 2, "5 5"}}};

/// Indices into the view: all, or an even random sample.
std::vector<std::size_t> shown_members(const PairView& view) {
  std::vector<std::size_t> all(view.members.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> shown;
  std::sample(all.begin(), all.end(), std::back_inserter(shown), kMostPoints,
              std::mt19937_64(all.size()));
  return shown;
}

struct Plane {
  std::vector<Point> points;  // Of the examples shown.
  std::string x_label;
  std::string y_label;
  // A point (x, y) stands for the preprocessed features origin + x * across + y * up.
  std::vector<double> origin;
  std::vector<double> across;
  std::vector<double> up;
};

Plane feature_plane(const PairView& view, std::span<const std::size_t> shown) {
  const Preprocessing& units = view.content.classifier.preprocessing;
  const std::vector<std::string> names = units.feature_names();
  const auto per_unit = [&](std::size_t j) { return units.scale.empty() ? 1 : 1 / units.scale[j]; };
  Plane plane{{},
              names[0],
              names[1],
              {units.scaled(0, 0), units.scaled(1, 0)},
              {per_unit(0), 0},
              {0, per_unit(1)}};
  for (const std::size_t k : shown) {
    std::array<double, 2> x{};
    view.content.examples.x.row(view.members[k]).add_to(x, 1);
    plane.points.push_back({units.unscaled(0, x[0]), units.unscaled(1, x[1])});
  }
  return plane;
}

Plane value_plane(const PairView& view, std::span<const std::size_t> shown) {
  const SparseMatrix& x = view.content.examples.x;
  const auto row = [&](std::size_t k) { return x.row(view.members[k]); };
  const auto count = static_cast<double>(shown.size());
  const std::vector<double> zeros(x.columns());
  Plane plane{{}, "decision value f(x)", "main remaining direction", zeros, zeros, zeros};

  double mean = 0;
  for (const std::size_t k : shown) mean += view.values[k] / count;
  double spread = 0;
  for (const std::size_t k : shown) {
    row(k).add_to(plane.origin, 1 / count);
    row(k).add_to(plane.across, view.values[k] - mean);
    spread += std::pow(view.values[k] - mean, 2);
  }
  if (view.pair.rule.kernel.is_linear()) {
    plane.across = view.pair.rule.all_weights(x.columns());
    spread = dot(plane.across, plane.across);
  }
  for (double& value : plane.across) value = spread > 1e-24 ? value / spread : 0;
  add_scaled(plane.origin, -mean, plane.across);

  // Power iteration on the residuals, x - origin - f(x) across.
  std::vector<double> next = zeros;
  for (std::size_t j = 0; j < next.size(); ++j) next[j] = 1 + std::sin(static_cast<double>(j)) / 2;
  for (int round = 0; round < 50 && norm_2(next) > 0; ++round) {
    const double length = norm_2(next);
    for (std::size_t j = 0; j < next.size(); ++j) plane.up[j] = std::exchange(next[j], 0) / length;
    const Point shift{dot(plane.across, plane.up), dot(plane.origin, plane.up)};
    Point sums;
    plane.points.clear();
    for (const std::size_t k : shown) {
      const double height = row(k).dot(plane.up) - shift.y - view.values[k] * shift.x;
      plane.points.push_back({view.values[k], height});
      row(k).add_to(next, height);
      sums = {sums.x + height * view.values[k], sums.y + height};
    }
    add_scaled(next, -sums.x, plane.across);
    add_scaled(next, -sums.y, plane.origin);
  }
  if (x.columns() > 1) return plane;

  plane.y_label = "example id";
  plane.up = zeros;
  for (std::size_t k = 0; k < shown.size(); ++k)
    plane.points[k].y =
        static_cast<double>(number(view.content.examples.ids[view.members[shown[k]]]));
  return plane;
}

/// Widens one range so that a unit is as long on both axes, unless their scales differ too much.
void equalise(Interval& x, Interval& y) {
  const double ratio = (x.upper - x.lower) / Plot::kWidth / ((y.upper - y.lower) / kPlotHeight);
  if (ratio > 2.5 || ratio < 0.4) return;
  Interval& narrow = ratio > 1 ? y : x;
  narrow = with_padding(narrow, (std::max(ratio, 1 / ratio) - 1) / 2);
}

Surface surface_of(const Classifier& classifier, const PairView& view, const Plane& plane,
                   const Interval& x, const Interval& y) {
  const DecisionRule& rule = classifier.pairs[view.index].rule;
  const Preprocessing& ours = view.content.classifier.preprocessing;
  return {x, y, rule.kernel.is_linear() ? 1 : kKernelCells, [&](Point at) {
            SparseMatrix features;
            for (std::size_t j = 0; j < plane.origin.size(); ++j) {
              const double value = plane.origin[j] + at.x * plane.across[j] + at.y * plane.up[j];
              features.push(j, classifier.preprocessing.scaled(j, ours.unscaled(j, value)));
            }
            features.end_row();
            return rule.value(features.row(0));
          }};
}

void draw_points(Plot& plot, const PairView& view, std::span<const std::size_t> shown,
                 const Plane& plane) {
  const double radius = shown.size() < 30 ? 5 : shown.size() < 600 ? 3 : 2;
  std::array<std::vector<Point>, 2> by_class;
  std::vector<Point> outliers;
  for (std::size_t k = 0; k < shown.size(); ++k) {
    by_class[view.positive(shown[k]) ? 1 : 0].push_back(plane.points[k]);
    if (view.pair.is_outlier(view.margin(shown[k]))) outliers.push_back(plane.points[k]);
  }
  // The rings go underneath, or a cluster of them would hide its class.
  const Marker ring{Shape::Ring, kGrey, radius + 2.5};
  plot.mark(outliers, ring);
  for (const bool positive : {false, true}) {
    const Marker marker{positive ? Shape::Triangle : Shape::Circle, class_colour(positive), radius};
    plot.mark(by_class[positive ? 1 : 0], marker);
    plot.explain(marker, view.class_name(positive));
  }
  if (!outliers.empty()) plot.explain(ring, "outlier");
}

/// False if the level is nowhere in view.
bool draw_level(Plot& plot, const Surface& surface, double level, const Stroke& stroke) {
  const std::vector<std::vector<Point>> lines = surface.contours(level);
  for (const std::vector<Point>& line : lines) plot.line(line, stroke);
  return !lines.empty();
}

}  // namespace

std::string data_figure(const PairView& view) {
  const Classifier& classifier = view.content.classifier;
  const double unit = view.pair.rule.unit_margin;
  const bool two = classifier.preprocessing.features() == 2;
  const std::vector<std::size_t> shown = shown_members(view);
  const Plane plane = two ? feature_plane(view, shown) : value_plane(view, shown);
  Interval x = two ? Interval{kInfinity, -kInfinity} : Interval{-unit, unit};
  Interval y{kInfinity, -kInfinity};
  for (const Point point : plane.points) {
    x.widen({point.x, point.x});
    y.widen({point.y, point.y});
  }
  x = with_padding(x, shown.size() < 10 ? 0.4 : 0.05);
  y = with_padding(y, shown.size() < 10 ? 0.4 : 0.05);
  if (two) equalise(x, y);

  Plot plot({x, plane.x_label}, {y, plane.y_label}, kPlotHeight);
  draw_points(plot, view, shown, plane);
  const Surface own = two ? surface_of(classifier, view, plane, x, y)
                          : Surface(x, y, 1, [](Point at) { return at.x; });
  const Stroke boundary{kInk, 2};
  const Stroke margin{kInk, 1, "5 4"};
  if (draw_level(plot, own, 0, boundary)) plot.explain(boundary, classifier.formulation);
  const bool below = draw_level(plot, own, -unit, margin);
  if (draw_level(plot, own, unit, margin) || below) plot.explain(margin, "its margins");

  std::string caption = two ? "<b>Data.</b> The boundary f(x) = 0, and the margins on either side."
                            : "<b>Data.</b> Each example's decision value, against the direction "
                              "in which the examples otherwise differ most.";
  if (shown.size() < view.members.size())
    caption += fmt::format(" A random {} of the {} examples are drawn.", shown.size(),
                           view.members.size());
  for (std::size_t k = 0; k < view.content.comparisons.size(); ++k) {
    const auto& [name, other] = view.content.comparisons[k];
    const Stroke& stroke = kComparisonStrokes[k % kComparisonStrokes.size()];
    // A kernel on a grid of many features would take too long.
    const bool drawable =
        other.pairs[view.index].rule.kernel.is_linear() || plane.origin.size() <= 100;
    if (drawable && draw_level(plot, surface_of(other, view, plane, x, y), 0, stroke)) {
      plot.explain(stroke, name);
      if (!two)
        caption +=
            fmt::format(" The line for {} is where its boundary cuts this plane.", escape(name));
    } else {
      caption += fmt::format(
          " {} {}.", escape(name),
          drawable ? "gives one class throughout this view" : "has too many features to draw");
    }
  }
  return figure(plot.svg("The examples with the rule's boundary and margins"), caption);
}

}  // namespace svmip
