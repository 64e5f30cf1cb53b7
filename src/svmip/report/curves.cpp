// How well a rule ranks its examples, and how true its probabilities are.
#include <algorithm>

#include "svmip/report/figures.hpp"

namespace svmip {
namespace {

/// A point of a curve is drawn only this far from the last.
constexpr double kFinestStep = 0.004;
constexpr std::size_t kMostGroups = 10;
constexpr std::size_t kSmallestGroup = 15;

std::vector<Scored> scored_in(const PairView& view) {
  std::vector<Scored> scored;
  for (std::size_t k = 0; k < view.values.size(); ++k)
    scored.push_back({view.values[k], view.positive(k)});
  return scored;
}

Plot unit_plot(std::string x, std::string y, std::string_view diagonal) {
  Plot plot({{-0.02, 1.02}, std::move(x)}, {{-0.03, 1.03}, std::move(y)}, 300);
  const Stroke dashed{kGrey, 1, "4 4"};
  plot.line(std::array{Point{0, 0}, Point{1, 1}}, dashed);
  plot.explain(dashed, diagonal);
  return plot;
}

}  // namespace

std::string roc_figure(const PairView& view) {
  const std::vector<Scored> scored = scored_in(view);
  const std::optional<double> area = area_under_roc(scored);
  if (!area) return {};
  std::vector<Point> curve{{0, 0}};
  for (const auto [x, y] : roc_curve(scored)) {
    if (x + y - curve.back().x - curve.back().y >= kFinestStep || x + y == 2)
      curve.push_back({x, y});
  }
  Point own;
  const auto positives = static_cast<double>(std::ranges::count(scored, true, &Scored::positive));
  for (const Scored& each : scored) {
    if (each.value > 0)
      each.positive ? own.y += 1 / positives
                    : own.x += 1 / (static_cast<double>(scored.size()) - positives);
  }
  Plot plot = unit_plot("false positive rate", "true positive rate", "chance");
  plot.line(curve, {kBlue, 2});
  plot.explain(Stroke{kBlue, 2}, fmt::format("AUC {:.4f}", *area));
  const Marker marker{Shape::Circle, kVermilion, 4.5};
  plot.mark(std::array{own}, marker);
  plot.explain(marker, "at f(x) = 0");
  return figure(
      plot.svg("The ROC curve"),
      fmt::format("<b>ROC curve.</b> What each threshold would catch of {}, and at what price.",
                  escape(view.class_name(true))));
}

std::string calibration_figure(const PairView& view) {
  if (!view.pair.calibration) return {};
  std::vector<Scored> scored = scored_in(view);
  std::ranges::stable_sort(scored, {}, &Scored::value);
  std::vector<Point> groups(
      std::clamp<std::size_t>(scored.size() / kSmallestGroup, 1, kMostGroups));
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const std::size_t first = g * scored.size() / groups.size();
    const std::size_t count = (g + 1) * scored.size() / groups.size() - first;
    for (const Scored& each : std::span(scored).subspan(first, count)) {
      groups[g].x += view.pair.calibration->probability(each.value) / static_cast<double>(count);
      groups[g].y += (each.positive ? 1 : 0) / static_cast<double>(count);
    }
  }
  Plot plot = unit_plot("predicted probability", "observed share", "perfect");
  plot.line(groups, {kBlue, 2});
  plot.mark(groups, {Shape::Circle, kBlue, 4});
  return figure(plot.svg("The calibration curve"),
                fmt::format("<b>Calibration.</b> The share of {} in {} of equal size, against "
                            "their mean probability.",
                            escape(view.class_name(true)), count_of(groups.size(), "group")));
}

}  // namespace svmip
