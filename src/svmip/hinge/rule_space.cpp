#include "svmip/hinge/rule_space.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/hinge/bulk.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {
namespace {

/// Singular values of the scaled data below this share of the largest are rounding in the data.
constexpr double kRankTolerance = kFactorNoise;

constexpr std::size_t kMostBulkFeatures = 30;
constexpr std::size_t kMostBulkNumbers = 100'000;

/// t + 2 max(0, value - t) is least where t is the value.
constexpr double kEpigraphWeight = 2;

Matrix dense(const SparseMatrix& x) {
  Matrix result(x.rows(), x.columns());
  for (std::size_t i = 0; i < x.rows(); ++i) x.row(i).add_to(result.row(i), 1);
  return result;
}

std::vector<double> column_medians(const Matrix& x) {
  Matrix columns = x.transposed();
  std::vector<double> medians;
  for (std::size_t j = 0; j < columns.rows(); ++j) {
    const std::span<double> values = columns.row(j);
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    medians.push_back(*middle);
  }
  return medians;
}

Matrix centred(Matrix x, std::span<const double> centre) {
  for (std::size_t i = 0; i < x.rows(); ++i) add_scaled(x.row(i), -1, centre);
  return x;
}

Matrix scale_rows(Matrix x, std::span<const double> factors, double power) {
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const double factor = std::pow(factors[i], power);
    for (double& value : x.row(i)) value *= factor;
  }
  return x;
}

/// The root mean square of each column, or more for a feature too narrow to matter at any
/// affordable weight: stretching that one would make the regulariser too steep to resolve.
std::vector<double> feature_scales(const Problem& problem, const Matrix& x) {
  const double affordable =
      problem.regulariser().radius(problem.class_cost(1) + problem.class_cost(-1));
  // GSVM2 measures decision values, so it affords a narrower feature a larger weight.
  const double floor = problem.norm() == Norm::Gsvm2 ? 0 : std::min(1.0, 1 / affordable);
  const Matrix columns = x.transposed();
  std::vector<double> scales;
  for (std::size_t j = 0; j < columns.rows(); ++j) {
    const double size = norm_2(columns.row(j)) / std::sqrt(static_cast<double>(x.rows()));
    double scale = std::max(size, floor);
    // GSVM1's weights are sums of the examples, so it affords a narrower feature a smaller one.
    // Once a feature is squeezed out of the span, a larger scale would only magnify rounding.
    if (problem.norm() == Norm::Gsvm1 && size > 0)
      scale = std::max(size, std::min(floor / size, std::sqrt(floor / kRankTolerance)));
    scales.push_back(scale > 0 ? scale : 1);
  }
  return scales;
}

/// Orthonormal rows that span the rows of x.
Matrix row_span(const Matrix& x) {
  const Spectrum spectrum = singular_decompose(x);
  Matrix basis(0, x.columns());
  for (std::size_t k = 0;
       k < x.columns() && spectrum.values[k] > kRankTolerance * spectrum.values[0]; ++k) {
    basis.append_row(spectrum.vectors.row(k));
  }
  return basis;
}

/// (x'x)^power, for x of full column rank.
Matrix gram_power(const Matrix& x, double power) {
  const Spectrum spectrum = singular_decompose(x);
  return spectrum.vectors.transposed().times(
      scale_rows(spectrum.vectors, spectrum.values, 2 * power));
}

std::vector<double> padded(std::span<const double> values, std::size_t size) {
  std::vector<double> result(values.begin(), values.end());
  result.resize(size);
  return result;
}

}  // namespace

Axes principal_axes(const Problem& problem) {
  const Matrix x = dense(problem.data().x);
  Axes axes{column_medians(x)};
  const Matrix offsets = centred(x, axes.middle);
  // GSVM's regularisers see w only through the uncentred data, so they are searched in its span.
  const bool in_span = !problem.traits().of_f_alone;
  const std::vector<double>& scale = axes.scale = feature_scales(problem, in_span ? x : offsets);
  Matrix spread = scale_rows(offsets.transposed(), scale, -1).transposed();
  // Only a search has a use for more than the median, and it is by cells only on small data.
  if (problem.loss().is_capped() && x.columns() <= kMostBulkFeatures &&
      x.rows() * x.columns() <= kMostBulkNumbers) {
    Bulk bulk = find_bulk(spread);
    for (std::size_t j = 0; j < scale.size(); ++j) axes.middle[j] += scale[j] * bulk.centre[j];
    spread = std::move(bulk.spread);
  }
  if (in_span) {
    const Matrix span = row_span(scale_rows(x.transposed(), scale, -1).transposed());
    axes.rows = singular_decompose(spread.times(span.transposed())).vectors.times(span);
  } else {
    axes.rows = singular_decompose(spread).vectors;
  }
  return axes;
}

RuleSpace::RuleSpace(const Problem& problem, Axes axes)
    : problem_(problem),
      axes_(std::move(axes)),
      to_weights_(scale_rows(axes_.rows.transposed(), axes_.scale, -1)),
      centre_(to_weights_.transposed().times(middle())) {
  const SparseMatrix& x = problem.data().x;
  const bool in_span = !spans_all_weights();
  const bool epigraph = problem.norm() == Norm::LInfinity || problem.norm() == Norm::Gsvm1;
  const Matrix positions = centred(dense(x), middle()).times(to_weights_);
  margins_ = Matrix(x.rows(), rank() + (epigraph ? 2 : 1));
  for (std::size_t i = 0; i < x.rows(); ++i) {
    add_scaled(margins_.row(i), problem.data().y[i], positions.row(i));
    margins_(i, rank()) = problem.data().y[i];
  }
  sign_rows_ = Matrix(0, dimension());
  const Matrix signs = svmip::sign_rows(problem.constraints(), x.columns()).times(to_weights_);
  for (std::size_t k = 0; k < signs.rows() && !in_span; ++k) {
    std::vector<double> row(dimension());
    add_scaled(row, 1 / norm_2(signs.row(k)), signs.row(k));
    sign_rows_.append_row(row);
  }
  sign_sides_.resize(sign_rows_.rows());
  add_limits();
  describe_regulariser(
      in_span ? dense(problem.space().generators()).times(to_weights_) : to_weights_, axes_.rows,
      axes_.scale);
}

void RuleSpace::add_limits() {
  const std::vector<Interval>& limits = problem_.constraints().limits;
  const Matrix rows = coefficient_rows();
  for (std::size_t j = 0; j < limits.size(); ++j) {
    for (const auto& [sign, end] : {std::pair(1.0, limits[j].lower), {-1.0, limits[j].upper}}) {
      if (std::isinf(end)) continue;
      const double factor = sign / norm_2(rows.row(j));
      std::vector<double> row(dimension());
      add_scaled(row, factor, rows.row(j));
      sign_rows_.append_row(row);
      sign_sides_.push_back(factor * end);
    }
  }
}

/// `rows` times u is what the regulariser measures: w, or for GSVM f at every example.
void RuleSpace::describe_regulariser(const Matrix& rows, const Matrix& axes,
                                     std::span<const double> scale) {
  const Norm norm = problem_.norm();
  dual_ = scale_rows(axes.transposed(), scale, 1);
  absolute_rows_ = epigraph_rows_ = Matrix(0, dimension());
  if (problem_.quadratic()) {
    const Matrix product = rows.transposed().times(rows);
    hessian_ = Matrix(dimension(), dimension());
    for (std::size_t j = 0; j < rank(); ++j)
      std::ranges::copy(product.row(j), hessian_.row(j).begin());
    return;
  }
  if (norm == Norm::Gsvm1) {
    const Matrix whiten = gram_power(rows, -0.5);
    generators_ = rows.times(whiten);
    to_generators_ =
        whiten.times(rank() == axes.columns() ? to_weights_.transposed().times(to_weights_)
                                              : gram_power(dual_, -1));
    dual_ = rows.times(dual_.transposed().times(dual_));
    return;
  }
  if (norm == Norm::Gsvm2) dual_ = rows.times(gram_power(rows, -1));
  for (std::size_t k = 0; k < rows.rows(); ++k) {
    std::vector<double> row = padded(rows.row(k), dimension());
    const double length = norm_2(row);
    if (norm == Norm::LInfinity) {
      for (int side = 0; side < 2; ++side) {
        for (double& value : row) value = -value;
        row.back() = 1;
        epigraph_rows_.append_row(row);
      }
    } else if (length > 0) {
      for (double& value : row) value /= length;
      absolute_rows_.append_row(row);
      absolute_weights_.push_back(length);
    }
  }
}

void RuleSpace::add_regulariser(KinkProblem& kinks, std::span<const Interval> box,
                                const Matrix& cuts) const {
  for (std::size_t k = 0; k < absolute_rows_.rows(); ++k) {
    const std::span<const double> row = absolute_rows_.row(k);
    const Interval range = box.empty() ? Interval{} : range_on(row, box);
    kinks.add_linear(row, range.upper <= 0 ? -absolute_weights_[k] : absolute_weights_[k], 0);
    if (range.lower < 0 && range.upper > 0) kinks.add_kink(row, 1, 0, 2 * absolute_weights_[k]);
  }
  if (!has_epigraph()) return;
  std::vector<double> t(dimension());
  t.back() = 1;
  kinks.add_linear(t, 1, 0);
  if (box.empty()) kinks.add_kink(t, 1, 0, kEpigraphWeight);
  for (const Matrix* rows : {&epigraph_rows_, &cuts}) {
    for (std::size_t k = 0; k < rows->rows(); ++k) {
      const double length = norm_2(rows->row(k));
      kinks.add_kink(rows->row(k), 1 / length, 0, kEpigraphWeight * length);
    }
  }
}

void RuleSpace::add_signs(KinkProblem& kinks, double penalty) const {
  for (std::size_t k = 0; k < sign_rows_.rows(); ++k)
    kinks.add_kink(sign_rows_.row(k), 1, sign_sides_[k], penalty);
}

void RuleSpace::add_tail(KinkProblem& kinks, std::size_t i, double penalty) const {
  const auto [start, wall] = problem_.tail(i);
  if (start < wall) kinks.add_kink(margins_.row(i), 1, 1 - start, problem_.costs()[i]);
  if (wall < kInfinity) kinks.add_kink(margins_.row(i), 1, 1 - wall, penalty);
}

double RuleSpace::regulariser(std::span<const double> point) const {
  double sum = has_epigraph() ? point.back() : 0;
  for (std::size_t j = 0; j < hessian_.rows(); ++j)
    sum += point[j] * dot(hessian_.row(j), point) / 2;
  for (std::size_t k = 0; k < absolute_rows_.rows(); ++k)
    sum += absolute_weights_[k] * std::abs(dot(absolute_rows_.row(k), point));
  return sum;
}

double RuleSpace::largest_along(std::span<const double> direction, double budget) const {
  const std::vector<double> image = dual_.times(direction);
  const double size = problem_.quadratic()                 ? norm_2(image)
                      : problem_.norm() == Norm::LInfinity ? norm_1(image)
                                                           : norm_inf(image);
  const std::vector<Interval>& limits = problem_.constraints().limits;
  double by_limits = limits.empty() ? kInfinity : 0;
  for (std::size_t j = 0; j + 1 < limits.size(); ++j)
    by_limits +=
        image[j] == 0 ? 0 : std::abs(image[j]) * std::max(-limits[j].lower, limits[j].upper);
  return (1 + kNegligible) *
         std::min(size * problem_.regulariser().radius(std::max(budget, 0.0)), by_limits);
}

std::vector<Interval> RuleSpace::box(double objective) const {
  std::vector<Interval> sides;
  for (std::size_t j = 0; j < rank(); ++j) {
    std::vector<double> axis(rank());
    axis[j] = 1;
    sides.push_back({-largest_along(axis, objective), largest_along(axis, objective)});
  }
  // A limit on the intercept may hold it at 0, where the value at the middle is that of w alone.
  double farthest = problem_.constraints().limits.empty() ? 0 : largest_along(centre_, objective);
  for (std::size_t i = 0; i < margins_.rows(); ++i) {
    const std::span<const double> position = margins_.row(i).first(rank());
    const bool cheap = dual_.rows() * margins_.rows() < 1'000'000;
    farthest = std::max(
        farthest, cheap ? largest_along(position, objective) : range_on(position, sides).upper);
  }
  sides.push_back({-1 - farthest, 1 + farthest});
  if (has_epigraph()) sides.push_back({0, objective});
  return sides;
}

std::vector<double> RuleSpace::point_of(const Coefficients& rule) const {
  std::vector<double> point = dual_.transposed().times(rule.w);
  point.push_back(rule.b + dot(middle(), rule.w));
  if (has_epigraph()) point.push_back(norm_inf(rule.w));
  return point;
}

void RuleSpace::add_next_example() {
  const Dataset& data = problem_.data();
  const std::size_t i = margins_.rows();
  std::vector<double> offset = middle();
  data.x.row(i).add_to(offset, -1);
  std::vector<double> row(dimension());
  for (std::size_t j = 0; j < offset.size(); ++j)
    add_scaled(row, -data.y[i] * offset[j], to_weights_.row(j));
  row[rank()] = data.y[i];
  margins_.append_row(row);
}

Coefficients RuleSpace::rule_at(std::span<const double> point) const {
  Coefficients rule{.w = to_weights_.times(point), .b = point[rank()] - dot(centre_, point)};
  // A weight that is zero on the original axes comes back from the rotation as rounding.
  for (std::size_t j = 0; j < rule.w.size(); ++j) {
    if (std::abs(rule.w[j]) <
        kShortSumRounding * norm_2(to_weights_.row(j)) * norm_inf(point.first(rank() + 1)))
      rule.w[j] = 0;
  }
  if (sign_rows_.rows() > 0) enforce_signs(problem_.constraints(), rule.w);
  enforce_limits(problem_.constraints(), rule);
  return rule;
}

Matrix RuleSpace::coefficient_rows() const {
  Matrix rows(0, dimension());
  if (!needs_cuts() || rank() == to_weights_.rows()) {
    for (std::size_t j = 0; j < to_weights_.rows(); ++j)
      rows.append_row(padded(to_weights_.row(j), dimension()));
  }
  std::vector<double> intercept(dimension());
  add_scaled(intercept, -1, centre_);
  intercept[rank()] = 1;
  rows.append_row(intercept);
  return rows;
}

}  // namespace svmip
