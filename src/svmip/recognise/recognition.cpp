// Why a bound carries over. Where the file's numbers differ by rounding, the problem takes the
// kindest. What is left moves no margin by more than a share e. A ramp then costs at most e more
// for each example, and under the 0-1 loss the rule only has to be stretched by that share. The
// tails and the limits are moved out to match.
#include "svmip/recognise/recognition.hpp"

#include <algorithm>
#include <map>

#include "svmip/recognise/low_rank.hpp"
#include "svmip/solvers/evidence/convex_solver.hpp"
#include "svmip/solvers/solve_model.hpp"
#include "svmip/spatial/spatial.hpp"
#include "svmip/spatial/subset_search.hpp"

namespace svmip {
namespace {

/// A model with no regulariser gets one that can add at most this share of its cheapest error.
constexpr double kShareOfAnError = 1e-5;
constexpr double kSecondsForLimits = 5;

/// An intercept is in as many rows as there are examples, and each of those has a binary.
bool may_be_classifier(const Model& model) {
  const std::size_t binaries = model.integers();
  if (binaries < 2 || !model.sets().empty() || !model.semis().empty() ||
      !model.quadratic_rows().empty())
    return false;
  if (!std::ranges::all_of(model.indicators(), [&](const Indicator& each) {
        return model.column(each.binary).is_binary();
      }))
    return false;
  std::vector<std::uint32_t> rows(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) ++rows[index(term.column)];
  }
  std::size_t priced = 0;
  std::size_t longest = 0;
  for (std::size_t j = 0; j < rows.size(); ++j) {
    const Column& column = model.columns()[j];
    priced += column.is_binary() && column.cost != 0 ? 1 : 0;
    if (!column.is_integer() && column.cost == 0) longest = std::max<std::size_t>(longest, rows[j]);
  }
  return longest >= 2 && 2 * longest >= priced && 8 * longest >= binaries;
}

SparseMatrix transposed_rows(const Matrix& columns, std::span<const double> factors = {}) {
  SparseMatrix x(columns.rows());
  for (std::size_t i = 0; i < columns.columns(); ++i) {
    for (std::size_t j = 0; j < columns.rows(); ++j)
      x.push(j, columns(j, i) * (factors.empty() ? 1 : factors[j]));
    x.end_row();
  }
  return x;
}

double farthest(const Interval& limits) { return std::max(-limits.lower, limits.upper); }

}  // namespace

void Recognition::drop_outlier_limit() {
  if (layout_.most_outliers.value_or(SIZE_MAX) < layout_.examples.size())
    layout_.lose(Cover::ButBounds);
  layout_.most_outliers.reset();
}

/// The weights of the examples are still in the model's units.
bool Recognition::read_losses(Dataset& data, Options& options) {
  const double margin = layout_.margin;
  Interval caps{kInfinity, 0};
  constant_ = form_.constant;
  for (const ExampleRow& example : layout_.examples) {
    const double cost = form_[example.switched.binary].cost;
    constant_ += cost * example.switched.tight;
    const double slope =
        example.slack ? form_[*example.slack].cost * example.per_shortfall * margin : 0;
    const double cap = slope > 0 ? std::abs(cost) / slope : kInfinity;
    caps.widen({cap, cap});
    data.y.push_back(example.factor > 0 ? 1 : -1);
    data.weights.push_back(slope > 0 ? slope : std::abs(cost));
    data.ids.push_back(ExampleId{std::ssize(data.ids) + 1});
    const Tail& tail =
        data.tails.emplace_back(Tail{example.tail.start / margin, example.tail.wall / margin});
    // With less room than the cap, in the slack or in M, the loss would jump.
    if (slope > 0 && std::min(tail.start, example.room / margin) < cap * (1 - kSameNumber))
      return false;
    // With more, an example can pass the cap and not be counted, so the search's count is too
    // strict.
    if (example.room / margin > cap * (1 + kLongSumRounding)) drop_outlier_limit();
  }
  if (caps.lower == kInfinity) return true;
  // Opposite labels at one point are merged only under a cap of exactly 2.
  options.cap = are_same(caps.lower, kRamp.cap) ? kRamp.cap : caps.lower;
  for (Tail& tail : data.tails)
    tail = {std::max(tail.start, *options.cap), std::max(tail.wall, *options.cap)};
  return are_same(caps.lower, caps.upper);
}

/// Classes that overlap keep every weight within what the walls allow.
void Recognition::bound_weights(const Dataset& data) {
  Model walls;
  for (const WeightColumns& weight : layout_.weights)
    walls.add_column({"", weight.limits.lower, weight.limits.upper});
  walls.add_column({"", -kInfinity, kInfinity});
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::vector<Term> terms{{column_at(layout_.weights.size()), data.y[i]}};
    for (std::size_t j = 0; j < layout_.weights.size(); ++j)
      terms.push_back({column_at(j), data.y[i] * layout_.scores(j, i)});
    walls.add_row({"", layout_.margin - layout_.error - layout_.examples[i].tail.wall, kInfinity},
                  terms);
  }
  ConvexSolver program(walls);
  const Deadline deadline(kSecondsForLimits);
  for (std::size_t j = 0; j < layout_.weights.size(); ++j) {
    Interval& limits = layout_.weights[j].limits;
    for (const double sign : {1.0, -1.0}) {
      double& end = sign > 0 ? limits.lower : limits.upper;
      if (std::isfinite(end)) continue;
      program.set_objective(std::array{Term{column_at(j), sign}});
      const double least = program.solve({.deadline = deadline}).bound.value_or(-kInfinity);
      if (std::isfinite(least)) {
        end = sign * std::min(least, 0.0) * (1 + kRoomForSolvers);
      } else {
        end = -sign * 1e3 * layout_.margin / norm_inf(layout_.scores.row(j));
        layout_.lose(Cover::Part);
      }
    }
  }
}

/// False, with nothing changed, unless the scores are a kernel of low rank.
bool Recognition::read_kernel(const std::vector<QuadraticTerm>& quadratic, double most_objective,
                              Dataset& data) {
  const std::size_t count = layout_.weights.size();
  Matrix scores = layout_.scores;
  for (std::size_t j = 0; j < count; ++j) {
    for (double& value : scores.row(j)) value /= scales_[j] * layout_.margin;
  }
  std::optional<LowRank> factors;
  double sum_of_sizes = 0;  // The most that the scaled weights have.
  if (layout_.penalty == Penalty::Products) {
    std::map<ColumnId, std::size_t> places;
    for (std::size_t j = 0; j < count; ++j) {
      places[layout_.weights[j].plus] = j;
      sum_of_sizes += farthest(layout_.weights[j].limits) * scales_[j];
    }
    Matrix square(count, count);
    for (const QuadraticTerm& term : quadratic) {
      const std::size_t j = places[term.first];
      const std::size_t k = places[term.second];
      square(j, k) = square(k, j) = term.value / (unit_ * scales_[j] * scales_[k]);
    }
    factors = factor_low_rank(std::move(scores), std::move(square),
                              traits_of(Norm::L2).most_search_features);
  } else {
    factors = factor_low_rank(
        std::move(scores), std::min((count - 1) / 2, traits_of(Norm::Gsvm1).most_search_features));
    sum_of_sizes = most_objective / unit_;
  }
  if (!factors || factors->right.rows() == 0) return false;
  has_kernel_ = true;
  data.x = transposed_rows(factors->right);
  if (layout_.penalty == Penalty::Sizes) {
    norm_ = Norm::Gsvm1;
    data.generators = transposed_rows(factors->left);
    most_bound_ = most_objective;
  }
  if (!(factors->error * sum_of_sizes < kRoomForSolvers)) {
    layout_.lose(Cover::Part);
    return true;
  }
  margin_error_ += factors->error * sum_of_sizes;
  objective_error_ += unit_ * factors->square_error * sum_of_sizes * sum_of_sizes / 2;
  return true;
}

/// Each feature is scaled so that the regulariser is a plain norm, and the unit leaves the first
/// one as it is.
bool Recognition::read_features(const std::vector<QuadraticTerm>& quadratic, Dataset& data) {
  std::vector<WeightColumns>& weights = layout_.weights;
  if (layout_.penalty == Penalty::None) {
    if (weights.size() > traits_of(Norm::L1).most_search_features) return false;
    bound_weights(data);
    double sum = layout_.margin;
    for (const WeightColumns& weight : weights) sum += farthest(weight.limits);
    objective_error_ = kShareOfAnError * std::ranges::min(data.weights);
    for (WeightColumns& weight : weights) weight.price = objective_error_ / sum;
  }
  const bool squared = layout_.penalty == Penalty::Squares || layout_.penalty == Penalty::Products;
  norm_ = squared ? Norm::L2 : layout_.penalty == Penalty::LargestSize ? Norm::LInfinity : Norm::L1;
  unit_ = weights.front().price * std::pow(layout_.margin, squared ? 2 : 1);
  std::vector<double> factors;
  for (const WeightColumns& weight : weights) {
    scales_.push_back(squared ? std::sqrt(weight.price / unit_) : weight.price / unit_);
    factors.push_back(1 / (scales_.back() * layout_.margin));
  }
  // No optimum costs more than a rule with no weights.
  const double most_objective = 2 * norm_1(data.weights);
  if (layout_.penalty == Penalty::Products) return read_kernel(quadratic, most_objective, data);
  const bool is_plain = layout_.penalty != Penalty::Sizes ||
                        weights.size() <= traits_of(Norm::Gsvm1).most_search_features ||
                        layout_.most_features;
  if (is_plain || !read_kernel(quadratic, most_objective, data))
    data.x = transposed_rows(layout_.scores, factors);
  return true;
}

void Recognition::read_constraints(Options& options, Constraints& constraints) {
  const double room = 1 + 2 * margin_error_;
  std::vector<Interval> limits;
  for (std::size_t j = 0; j < layout_.weights.size(); ++j) {
    const Interval& own = layout_.weights[j].limits;
    limits.push_back({own.lower * scales_[j] * room, own.upper * scales_[j] * room});
  }
  const Interval& own = layout_.intercept.limits;
  Interval& shifted =
      limits.emplace_back(Interval{(own.lower + layout_.shift) / layout_.margin * room,
                                   (own.upper + layout_.shift) / layout_.margin * room});
  if (shifted.lower > 0 || shifted.upper < 0) layout_.lose(Cover::ButBounds);
  shifted.widen({0, 0});
  if (std::ranges::any_of(limits, [](const Interval& each) {
        return each.lower > -kInfinity || each.upper < kInfinity;
      })) {
    if (has_kernel_) layout_.lose(Cover::ButBounds);
    if (!has_kernel_) constraints.limits = std::move(limits);
  }
  if (layout_.most_features < layout_.weights.size()) options.max_features = layout_.most_features;
  if (has_kernel_) drop_outlier_limit();
  if (layout_.most_outliers < layout_.examples.size()) options.max_outliers = layout_.most_outliers;
  if (has_kernel_ && options.max_features) {
    layout_.lose(Cover::Part);
    options.max_features.reset();
  }
}

bool Recognition::build(const std::vector<QuadraticTerm>& quadratic) {
  auto data = std::make_shared<Dataset>();
  Options options;
  margin_error_ = layout_.error / layout_.margin + kLongSumRounding;
  if (!read_losses(*data, options) || !read_features(quadratic, *data)) return false;
  const Loss& loss = options.cap ? kRamp : kZeroOne;
  const auto formulation = std::ranges::find_if(formulations(), [&](const Formulation& each) {
    return each.norm == norm_ && each.loss == loss;
  });
  if (formulation == formulations().end()) return false;
  options.formulation = formulation->name;
  if (options.cap == kRamp.cap) options.cap.reset();
  for (double& weight : data->weights) weight /= unit_;
  for (Tail& tail : data->tails) {
    for (double* end : {&tail.start, &tail.wall})
      *end = *end * (1 + 2 * margin_error_) + 2 * margin_error_;
    if (tail.start < kInfinity) options.big_m = std::max(options.big_m.value_or(0), tail.start);
  }
  if (std::max(options.big_m.value_or(0), options.cap.value_or(0)) > 1 / kLastDigits ||
      data->x.largest() > kHugeBound)
    return false;
  Constraints constraints;
  read_constraints(options, constraints);
  problem_.emplace(std::move(data), options, std::move(constraints));
  return suits_spatial_search(*problem_) || suits_subset_search(*problem_);
}

std::optional<Recognition> Recognition::of(const Model& model) {
  if (!may_be_classifier(model)) return std::nullopt;
  Model plain = model;
  plain.minimise();
  open_huge_bounds(plain);
  NormalForm form(plain);
  std::optional<ClassifierLayout> layout = find_layout(form, plain.quadratic());
  if (!layout) return std::nullopt;
  Recognition found(std::move(form), std::move(*layout));
  return found.build(plain.quadratic()) ? std::optional(std::move(found)) : std::nullopt;
}

double Recognition::bound_from(double own) const {
  const double of_losses = problem().loss().jumps() ? 0 : norm_1(problem().costs());
  const double least = own * (1 - 4 * (margin_error_ + kSameNumber)) - margin_error_ * of_losses;
  return constant_ + std::clamp(unit_ * least - objective_error_,
                                has_kernel_ ? -objective_error_ : 0, most_bound_);
}

}  // namespace svmip
