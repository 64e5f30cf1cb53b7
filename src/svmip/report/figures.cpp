#include "svmip/report/figures.hpp"
#include "svmip/data/moments.hpp"

#include <algorithm>

namespace svmip {
namespace {

constexpr std::size_t kMostBars = 25;

/// The margins to show: the loss's corners and all but the farthest thousandth, in whole bins.
struct Bins {
  double width = 0;
  double first = 0;
  std::size_t count = 0;
  bool cut = false;

  explicit Bins(const PairView& view) {
    std::vector<double> margins;
    margins.reserve(view.members.size());
    for (std::size_t k = 0; k < view.members.size(); ++k) margins.push_back(view.margin(k));
    std::ranges::sort(margins);
    const double unit = view.pair.rule.unit_margin;
    const std::size_t tail = margins.size() / 1000;
    Interval range{margins[tail], margins[margins.size() - 1 - tail]};
    const Loss& loss = view.pair.capped_loss();
    range.widen({unit - loss.outlier_shortfall() - 0.5, unit + 0.5});
    range.widen({-0.5, 0.5});
    width = std::exp2(
        std::ceil(std::log2((range.upper - range.lower) / (margins.size() < 300 ? 50 : 80))));
    first = (std::floor(range.lower / width) - 1) * width;
    count = static_cast<std::size_t>((range.upper - first) / width) + 2;
    cut = margins.front() < first || margins.back() > edge(count);
  }

  [[nodiscard]] double edge(std::size_t k) const { return first + width * static_cast<double>(k); }
  /// An example on the margin counts as outside it, whatever the rounding.
  [[nodiscard]] std::size_t of(double margin) const {
    return static_cast<std::size_t>(
        std::clamp((margin - first) / width + 1e-5, 0.0, static_cast<double>(count - 1)));
  }
};

void mark_thresholds(Plot& plot, const PairRule& pair) {
  plot.rule_at(0);
  plot.rule_at(pair.rule.unit_margin);
  if (pair.loss.is_capped()) plot.rule_at(pair.rule.unit_margin - pair.loss.outlier_shortfall());
}

std::string loss_curve(const PairRule& pair, const Interval& range) {
  const double unit = pair.rule.unit_margin;
  const bool capped = pair.loss.is_capped();
  const Loss& drawn = pair.loss.forbids_misses() ? kHinge : pair.loss;
  const double highest = capped ? drawn.cap : drawn.cost(unit - range.lower);
  Plot plot({range, ""}, {{-0.12 * highest, 1.15 * highest}, "loss"}, 90);
  mark_thresholds(plot, pair);
  std::vector<Point> curve{{range.lower, highest}, {unit, 0}, {range.upper, 0}};
  if (capped) curve.insert(curve.begin() + 1, {unit - pair.loss.outlier_shortfall(), highest});
  constexpr int kPiecesOfASquare = 24;
  for (int k = 1; k < kPiecesOfASquare && drawn.squared; ++k) {
    const double margin = std::lerp(range.lower, unit, static_cast<double>(k) / kPiecesOfASquare);
    curve.insert(curve.end() - 2, {margin, drawn.cost(unit - margin)});
  }
  plot.line(curve, {kInk, 2});
  plot.explain(Stroke{kInk, 2}, fmt::format("{} loss", drawn.name));
  return plot.svg("The loss as a function of the margin");
}

/// Values that hold until the next, thinned to a few hundred.
std::vector<Point> staircase(std::span<const Moment> history,
                             std::optional<double> Moment::*member) {
  std::vector<Point> steps;
  const double least = history.back().seconds / 400;
  for (const Moment& moment : history) {
    const std::optional<double>& value = moment.*member;
    if (!value ||
        (!steps.empty() && moment.seconds - steps.back().x < least && &moment != &history.back()))
      continue;
    if (!steps.empty()) steps.push_back({moment.seconds, steps.back().y});
    steps.push_back({moment.seconds, *value});
  }
  return steps;
}

}  // namespace

PairView::PairView(const ReportContent& report, std::size_t pair_index)
    : content(report), index(pair_index), pair(report.classifier.pairs[pair_index]) {
  const Examples& examples = report.examples;
  std::vector<SparseRow> rows;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (examples.class_of[i] != pair.positive && examples.class_of[i] != pair.negative) continue;
    members.push_back(i);
    rows.push_back(examples.x.row(i));
  }
  values = pair.rule.values(rows);
}

std::string margin_figure(const PairView& view) {
  const Bins bins(view);
  std::vector<std::array<double, 2>> counts(bins.count);
  double most = 0;
  for (std::size_t k = 0; k < view.members.size(); ++k)
    most = std::max(most, ++counts[bins.of(view.margin(k))][view.positive(k) ? 1 : 0]);

  const Interval range{bins.edge(0), bins.edge(bins.count)};
  Plot plot({range, "margin y f(x)"}, {{0, 1.08 * most}, "examples", true}, 220);
  for (const bool positive : {false, true}) {
    for (std::size_t k = 0; k < bins.count; ++k) {
      const double start = bins.edge(k) + bins.width * (positive ? 0.5 : 0.07);
      if (const double count = counts[k][positive ? 1 : 0]; count > 0)
        plot.box({start, start + 0.43 * bins.width}, {0, count}, class_colour(positive));
    }
    plot.explain(Marker{Shape::Square, class_colour(positive)}, view.class_name(positive));
  }
  mark_thresholds(plot, view.pair);
  return figure(
      loss_curve(view.pair, range) + plot.svg("A histogram of the margins by class"),
      fmt::format(
          "<b>Margins.</b> The loss, and below it the examples by class. The "
          "dashed lines mark {}the boundary and the margin.{}",
          view.pair.loss.is_capped() && !view.pair.loss.jumps() ? "where outliers end, " : "",
          bins.cut ? " The outer bins hold all that lies beyond them." : ""));
}

std::string weight_figure(const PairView& view) {
  if (!view.pair.rule.kernel.is_linear()) return {};
  std::vector<double> weights = view.pair.rule.all_weights(view.content.examples.x.columns());
  const std::vector<double> spreads = moments_of(view.content.examples.x).spreads;
  std::vector<std::size_t> order;
  for (std::size_t j = 0; j < weights.size(); ++j) {
    if (weights[j] != 0) order.push_back(j);
    weights[j] *= spreads[j];
  }
  if (order.empty()) return {};
  const std::size_t used = order.size();
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t j) { return std::abs(weights[j]); });
  order.resize(std::min(used, kMostBars));
  std::ranges::reverse(order);

  const Preprocessing& preprocessing = view.content.classifier.preprocessing;

  const auto rows = static_cast<double>(order.size());
  Axis features{{-0.7, rows - 0.3}, ""};
  Interval range{0, 0};
  for (const std::size_t j : order) {
    features.names.push_back(preprocessing.feature_name(j));
    range.widen({weights[j], weights[j]});
  }
  Plot plot(
      {with_padding(range, 0.05), "effect: the weight times the feature's standard deviation"},
      features, 8 + 19 * rows);
  for (std::size_t k = 0; k < order.size(); ++k) {
    const auto at = static_cast<double>(k);
    plot.box({0, weights[order[k]]}, {at - 0.35, at + 0.35}, class_colour(weights[order[k]] > 0));
  }
  plot.rule_at(0);
  for (const bool positive : {false, true})
    plot.explain(Marker{Shape::Square, class_colour(positive)},
                 fmt::format("towards {}", view.class_name(positive)));
  return figure(
      plot.svg("The weights of the features"),
      fmt::format(
          "<b>Weights.</b> They are ranked by their effect. The rule uses {} of {}{}.", used,
          count_of(weights.size(), "feature"),
          used > kMostBars ? fmt::format(", and these are the {} largest", kMostBars) : ""));
}

std::string budget_figure(std::span<const BudgetScore> budgets) {
  std::vector<Point> scores;
  Interval range{kInfinity, -kInfinity};
  for (const BudgetScore& each : budgets) {
    scores.push_back({static_cast<double>(each.max_features), each.score});
    range.widen({each.score - each.deviation, each.score + each.deviation});
  }
  Plot plot({with_padding({scores.front().x, scores.back().x}, 0.05), "most features", true},
            {with_padding(range, 0.08), "cross-validated score"}, 220);
  for (std::size_t k = 0; k < scores.size(); ++k) {
    const auto [x, y] = scores[k];
    plot.line(std::array{Point{x, y - budgets[k].deviation}, Point{x, y + budgets[k].deviation}},
              {kGrey});
  }
  plot.line(scores, {kBlue, 2});
  plot.mark(scores, {Shape::Circle, kBlue, 4});
  return figure(plot.svg("The score against the budget of features"),
                "<b>Size.</b> The best score with each budget. The bars reach one standard "
                "deviation between the folds.");
}

std::string history_figure(std::span<const Moment> history) {
  if (history.empty()) return {};
  const std::vector<Point> objective = staircase(history, &Moment::objective);
  const std::vector<Point> bound = staircase(history, &Moment::bound);
  if (objective.empty()) return {};
  Interval range{objective.back().y, objective.back().y};
  for (const std::vector<Point>* steps : {&objective, &bound}) {
    for (const Point step : *steps) range.widen({step.y, step.y});
  }
  Plot plot({{0, 1.03 * history.back().seconds}, "seconds"},
            {with_padding(range, 0.06), "objective"}, 220);
  const auto draw = [&](const std::vector<Point>& steps, const Stroke& stroke, Shape end,
                        std::string_view name) {
    if (steps.empty()) return;
    plot.line(steps, stroke);
    plot.mark(std::span(steps).last(1), {end, stroke.colour, end == Shape::Ring ? 6.0 : 3.5});
    plot.explain(stroke, name);
  };
  draw(objective, {kVermilion, 2}, Shape::Circle, "best rule");
  draw(bound, {kGreen, 2, "6 3"}, Shape::Ring, "lower bound");
  return figure(plot.svg("The objective and its bound over time"),
                "<b>Progress.</b> The best rule's objective, and the bound below which no rule "
                "lies. The rule is optimal once they meet.");
}

}  // namespace svmip
