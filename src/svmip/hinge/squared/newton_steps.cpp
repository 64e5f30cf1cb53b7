// Both kinds of step first eliminate the intercept, which centres the features on the terms that
// have a shortfall.
#include "svmip/hinge/squared/newton_steps.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "svmip/data/quick_rows.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostExactFeatures = 2000;
/// Coordinate descent takes up to about this many cycles for each nonzero.
constexpr double kWorkOfDescent = 1000;

bool is_mostly_nonzero(const SparseMatrix& x) {
  return 5 * x.nonzeros() > 2 * x.rows() * x.columns();
}

/// A variable with no curvature would have no step.
double above_zero(double curvature, double uncentred) {
  return std::max({curvature, kFactorNoise * uncentred, 1e-100});
}

/// It keeps the Hessian, and changes that only for the terms that have changed sides.
class ExactStep final : public NewtonStep {
 public:
  explicit ExactStep(const Problem& problem)
      : slopes_(slopes_of(problem)),
        ridge_(problem.quadratic() ? 1 : 0),
        size_(slopes_.size()),
        dense_(is_mostly_nonzero(problem.data().x)),
        centre_(size_ + 1),
        sums_(size_ + 1, size_ + 1),
        batch_(kBatch, size_ + 1) {
    const SparseMatrix& x = problem.data().x;
    const std::size_t sampled = dense_ ? std::min<std::size_t>(x.rows(), 256) : 0;
    for (std::size_t i = 0; i < sampled; ++i)
      x.row(i).add_to(centre_, 1 / static_cast<double>(sampled));
    centre_.back() = -1;
  }

  Coefficients from(const Coefficients& rule, const Coefficients& gradient,
                    std::span<const SquaredTerm> terms, const Deadline& deadline) override {
    on_wide_vectors([&] { follow(terms, deadline); });
    const double total = sums_(size_, size_);
    std::vector<double> means(size_);
    if (total > 0) add_scaled(means, 1 / total, sums_.row(size_).first(size_));
    std::vector<double> curvature(size_ * size_);
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b <= a; ++b)
        curvature[a * size_ + b] = curvature[b * size_ + a] =
            sums_(a, b) - total * means[a] * means[b];
      double& own = curvature[a * (size_ + 1)];
      own = above_zero(own, sums_(a, a)) + ridge_;
    }
    add_scaled(means, 1, std::span(centre_).first(size_));
    std::vector<double> slope = gradient.w;
    add_scaled(slope, -gradient.b, means);
    Coefficients next = rule;
    if (!deadline.reached()) quadratic_.minimise(curvature, slopes_, slope, next.w, deadline);
    for (std::size_t j = 0; j < size_; ++j) next.b -= means[j] * (next.w[j] - rule.w[j]);
    if (total > 0) next.b -= gradient.b / total;
    return next;
  }

 private:
  static constexpr std::size_t kBatch = 4;

  void follow(std::span<const SquaredTerm> terms, const Deadline& deadline) {
    // Where few terms are left, starting again is quicker, and leaves no rounding behind.
    std::size_t changes = 0;
    std::size_t present = 0;
    counted_.resize(terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
      changes += terms[i].curvature() != counted_[i] ? 1 : 0;
      present += terms[i].curvature() > 0 ? 1 : 0;
    }
    changes_ += changes;
    if (present <= changes || changes_ > 4 * present) {
      sums_ = Matrix(size_ + 1, size_ + 1);
      std::ranges::fill(counted_, 0.0);
      changes_ = 0;
    }
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (i % 1024 == 0 && deadline.reached()) break;
      const double change = terms[i].curvature() - std::exchange(counted_[i], terms[i].curvature());
      if (change != 0) dense_ ? add_dense(terms[i], change) : add_sparse(terms[i], change);
    }
    if (held_ > 0) flush();
  }

  void add_sparse(const SquaredTerm& term, double factor) {
    const SparseRow& x = term.x;
    for (std::size_t a = 0; a < x.size(); ++a)
      SparseRow{x.features.first(a + 1), x.values.first(a + 1)}.add_to(sums_.row(x.features[a]),
                                                                       factor * x.values[a]);
    x.add_to(sums_.row(size_), factor * term.lift);
    sums_(size_, size_) += factor * term.lift;
  }

  void add_dense(const SquaredTerm& term, double factor) {
    const std::span<double> row = batch_.row(held_);
    for (std::size_t j = 0; j <= size_; ++j) row[j] = -term.lift * centre_[j];
    quick_add(row.first(size_), 1, term.x);
    factors_[held_++] = factor;
    if (held_ == kBatch) flush();
  }

  void flush() {
    const std::array<const double*, kBatch> rows{&batch_(0, 0), &batch_(1, 0), &batch_(2, 0),
                                                 &batch_(3, 0)};
    for (std::size_t a = 0; a <= size_; ++a) {
      std::array<double, kBatch> by{};
      for (std::size_t k = 0; k < kBatch; ++k) by[k] = factors_[k] * rows[k][a];
      double* const sum = &sums_(a, 0);
      // Whole vectors may pass the diagonal, beyond which nothing is read.
      const std::size_t end = std::min((a | 3) + 1, size_ + 1);
#pragma omp simd
      for (std::size_t b = 0; b < end; ++b)
        sum[b] += by[0] * rows[0][b] + by[1] * rows[1][b] + by[2] * rows[2][b] + by[3] * rows[3][b];
    }
    factors_ = {};
    held_ = 0;
  }

  std::vector<Slopes> slopes_;
  double ridge_;
  std::size_t size_;
  bool dense_;
  std::vector<double> centre_;   // Taken from each row, so that large offsets cost no digits.
  Matrix sums_;                  // Of the products of the features, with the intercept's last.
  std::vector<double> counted_;  // The curvature that each term has in them.
  std::size_t changes_ = 0;
  Matrix batch_;
  std::array<double, kBatch> factors_{};
  std::size_t held_ = 0;
  KinkedQuadratic quadratic_;
};

/// Coordinate descent on the weights that are not held at their kink (Yuan, Ho and Lin, 2012).
class DescentStep final : public NewtonStep {
 public:
  explicit DescentStep(const Problem& problem)
      : slopes_(slopes_of(problem)), ridge_(problem.quadratic() ? 1 : 0) {}

  Coefficients from(const Coefficients& rule, const Coefficients& gradient,
                    std::span<const SquaredTerm> terms, const Deadline& deadline) override {
    constexpr int kMostSweeps = 2000;
    constexpr double kGainOfAStep = 300;
    list_columns(rule, gradient, terms);
    // Once the sweeps have taken as long as a few exact steps, exact ones take over.
    const auto size = static_cast<double>(columns_.size());
    const double exact = size * (static_cast<double>(rows_.size()) + size * size) / 2;
    const auto is_slow = [&] { return columns_.size() <= kMostExactFeatures && work_ > 3 * exact; };
    Coefficients next = rule;
    std::vector<double> rises(terms.size());  // Of each term's score, times its root curvature.
    double mean_rise = 0;
    const auto slope_of = [&](const Moving& column) {
      const std::size_t j = column.feature;
      return gradient.w[j] - column.mean * (gradient.b + total_ * mean_rise) +
             quick_dot(entries_of(column), rises) + ridge_ * (next.w[j] - rule.w[j]);
    };
    const auto move = [&](const Moving& column, double value) {
      const double change = value - std::exchange(next.w[column.feature], value);
      if (change != 0) entries_of(column).add_to(rises, change);
      mean_rise += change * column.mean;
      return change * change * column.curvature;
    };
    std::vector<Moving> moving = columns_;
    double first = 0;
    for (int sweep = 0; sweep < kMostSweeps && !deadline.reached() && !is_slow(); ++sweep) {
      std::ranges::shuffle(moving, random_);
      double gain = 0;
      for (const Moving& column : moving) {
        const std::size_t j = column.feature;
        gain += move(column, slopes_[j].minimum(next.w[j], slope_of(column), column.curvature));
        work_ += static_cast<double>(2 * column.count + 30);
      }
      if (sweep == 0) first = gain;
      if (gain * kGainOfAStep <= first) break;
      if (sweep % 4 == 3)
        std::erase_if(moving, [&](const Moving& each) { return next.w[each.feature] == 0; });
    }
    if (is_slow()) {
      std::vector<Slopes> slopes;
      std::vector<double> pulls;
      std::vector<double> values;
      for (const Moving& column : columns_) {
        slopes.push_back(slopes_[column.feature]);
        pulls.push_back(slope_of(column));
        values.push_back(next.w[column.feature]);
      }
      KinkedQuadratic().minimise(curvature_of_columns(terms.size()), slopes, pulls, values,
                                 deadline);
      for (std::size_t k = 0; k < values.size(); ++k) move(columns_[k], values[k]);
    }
    next.b -= mean_rise + (total_ > 0 ? gradient.b / total_ : 0);
    return next;
  }

 private:
  struct Moving {
    std::size_t feature = 0;
    std::size_t first = 0;
    std::size_t count = 0;
    double mean = 0;
    double curvature = 0;
  };

  [[nodiscard]] SparseRow entries_of(const Moving& column) const {
    return {std::span(rows_).subspan(column.first, column.count),
            std::span(values_).subspan(column.first, column.count)};
  }

  [[nodiscard]] std::vector<double> curvature_of_columns(std::size_t terms) const {
    const std::size_t size = columns_.size();
    std::vector<double> curvature(size * size);
    std::vector<double> dense(terms);
    for (std::size_t a = 0; a < size; ++a) {
      entries_of(columns_[a]).add_to(dense, 1);
      for (std::size_t b = 0; b < a; ++b)
        curvature[a * size + b] = curvature[b * size + a] =
            quick_dot(entries_of(columns_[b]), dense) -
            total_ * columns_[a].mean * columns_[b].mean;
      curvature[a * (size + 1)] = columns_[a].curvature;
      entries_of(columns_[a]).add_to(dense, -1);
    }
    return curvature;
  }

  /// Those that have a weight, and the others that are pulled hardest.
  void choose_columns(const Coefficients& rule, const Coefficients& gradient) {
    columns_.clear();
    std::vector<std::pair<double, std::size_t>> pulled;
    for (std::size_t j = 0; j < slopes_.size(); ++j) {
      if (rule.w[j] != 0 || slopes_[j].is_smooth()) {
        columns_.push_back({j});
      } else if (const double pull = slopes_[j].minimum(0, gradient.w[j], 1); pull != 0) {
        pulled.emplace_back(-std::abs(pull), j);
      }
    }
    const std::size_t most = std::min(pulled.size(), 2 * columns_.size() + 200);
    std::ranges::nth_element(pulled, pulled.begin() + static_cast<std::ptrdiff_t>(most));
    for (std::size_t k = 0; k < most; ++k) columns_.push_back({pulled[k].second});
  }

  void list_columns(const Coefficients& rule, const Coefficients& gradient,
                    std::span<const SquaredTerm> terms) {
    choose_columns(rule, gradient);
    std::vector<Moving*> of_feature(slopes_.size());
    for (Moving& column : columns_) of_feature[column.feature] = &column;
    const auto for_each_entry = [&](const auto& visit) {
      for (std::size_t i = 0; i < terms.size(); ++i) {
        const SparseRow& x = terms[i].x;
        const double root = std::sqrt(terms[i].curvature());
        for (std::size_t k = 0; k < x.size() && root > 0; ++k) {
          if (Moving* const column = of_feature[x.features[k]])
            visit(*column, i, root, x.values[k]);
        }
      }
    };
    for_each_entry([](Moving& column, auto... /*entry*/) { ++column.count; });
    std::size_t entries = 0;
    for (Moving& column : columns_)
      column.first = std::exchange(entries, entries + std::exchange(column.count, 0));
    rows_.resize(entries);
    values_.resize(entries);
    for_each_entry([&](Moving& column, std::size_t i, double root, double value) {
      rows_[column.first + column.count] = static_cast<std::uint32_t>(i);
      values_[column.first + column.count++] = root * value;
      column.mean += root * root * value * terms[i].lift;
      column.curvature += root * root * value * value;
    });
    total_ = 0;
    for (const SquaredTerm& term : terms) total_ += term.curvature() * term.lift;
    for (Moving& column : columns_) {
      if (total_ > 0) column.mean /= total_;
      column.curvature =
          above_zero(column.curvature - total_ * column.mean * column.mean, column.curvature) +
          ridge_;
    }
  }

  std::vector<Slopes> slopes_;
  double ridge_;
  std::vector<Moving> columns_;
  std::vector<std::uint32_t> rows_;
  std::vector<double> values_;
  double total_ = 0;
  double work_ = 0;
  std::minstd_rand random_;
};

}  // namespace

double work_of_exact_steps(const SparseMatrix& x) {
  if (x.columns() > kMostExactFeatures) return kInfinity;
  const auto features = static_cast<double>(x.columns());
  double sums = static_cast<double>(x.rows()) * features * features / 8;
  if (!is_mostly_nonzero(x)) {
    sums = 0;
    for (std::size_t i = 0; i < x.rows(); ++i) sums += std::pow(x.row(i).size(), 2);
  }
  return sums + features * features * features / 2;
}

std::unique_ptr<NewtonStep> make_newton_step(const Problem& problem) {
  const SparseMatrix& x = problem.data().x;
  const double work = work_of_exact_steps(x);
  // A sign against another level ties two weights, which coordinate descent cannot move together.
  if (work <= kWorkOfDescent * static_cast<double>(x.nonzeros()) ||
      (work < kInfinity && !problem.constraints().level_signs.empty()))
    return std::make_unique<ExactStep>(problem);
  return std::make_unique<DescentStep>(problem);
}

}  // namespace svmip
