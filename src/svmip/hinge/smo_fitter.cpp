// The SVM dual in v_i = y_i alpha_i: maximise y'v - v'Kv/2 with sum v = 0 and 0 <= y_i v_i <= C_i.
// Each step moves one pair, chosen by second-order gain (Fan, Chen and Lin, 2005). Examples that
// are held at a bound are set aside until the rest are optimal.
#include <algorithm>
#include <numeric>

#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"

namespace svmip {
namespace {

constexpr double kTolerance = kNegligible;
constexpr std::size_t kStepsPerShrink = 128;

/// Rows of the Gram matrix: the problem's own if that covers the data, else computed on first use.
class KernelRows {
 public:
  explicit KernelRows(const FeatureSpace& space) : space_(space), x_(space.data->x) {}

  [[nodiscard]] double diagonal(std::size_t i) const { return space_.kernel(x_.row(i), x_.row(i)); }

  std::span<const double> row(std::size_t i) {
    if (space_.gram.rows() == x_.rows()) return space_.gram.row(i);
    rows_.resize(x_.rows());
    std::vector<double>& row = rows_[i];
    if (row.empty() && i < space_.gram.rows())
      row.assign(space_.gram.row(i).begin(), space_.gram.row(i).end());
    if (row.size() == x_.rows()) return row;
    row.reserve(x_.rows());
    const bool linear = space_.kernel.is_linear();
    std::vector<double> dense(linear ? x_.columns() : 0);
    if (linear) x_.row(i).add_to(dense, 1);
    for (std::size_t j = row.size(); j < x_.rows(); ++j)
      row.push_back(linear ? x_.row(j).dot(dense) : space_.kernel(x_.row(i), x_.row(j)));
    return row;
  }

 private:
  const FeatureSpace& space_;
  const SparseMatrix& x_;
  std::vector<std::vector<double>> rows_;
};

class SmoFitter final : public HingeFitter {
 public:
  explicit SmoFitter(const Problem& problem) : problem_(problem), kernel_(problem.space()) {}

  bool start_from(const Hint& earlier) override {
    alpha_ = earlier.multipliers.empty() ? earlier.rule.alpha : earlier.multipliers;
    for (double& value : alpha_) value = std::max(value, 0.0);
    return !alpha_.empty();
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    const std::vector<double>& y = problem_.data().y;
    for (std::size_t i = diagonal_.size(); i < y.size(); ++i)
      diagonal_.push_back(kernel_.diagonal(i));
    alpha_.resize(y.size());
    for (std::size_t i = 0; i < y.size(); ++i) alpha_[i] = std::min(alpha_[i], costs[i]);
    balance(y, alpha_);

    Fit result{problem_.regulariser().zero(), 0};
    const std::size_t most = 100'000 + 500 * y.size();
    // Rounding in the gradients may keep the last digit out of reach, so the passes are counted.
    for (int pass = 0;; ++pass) {
      result.scores = activate_all(costs);
      find_extremes();
      if (!(top_ - bottom_ > 2 * kTolerance) || pass == 30 || result.iterations >= most ||
          deadline.reached())
        break;
      const double tolerance = top_ - bottom_ > 0.1 && pass < 3 ? 1e-3 : kTolerance;
      while (top_ - bottom_ > tolerance && ++result.iterations < most) {
        step();
        if (result.iterations % kStepsPerShrink == 0) {
          if (deadline.reached()) break;
          shrink();
        }
        find_extremes();
      }
    }

    for (std::size_t i = 0; i < y.size(); ++i)
      result.bound += alpha_[i] * (1 - y[i] * result.scores[i] / 2);
    if (problem_.linear()) result.rule.w = problem_.space().combine(alpha_);
    if (problem_.norm() == Norm::L2InAlpha) result.rule.alpha = alpha_;
    result.rule.b = std::isfinite(top_ + bottom_) ? (top_ + bottom_) / 2 : 0;
    result.multipliers = alpha_;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  struct Variable {
    std::size_t example;
    double v;
    double gradient;
    Interval range;
    double diagonal;
  };

  /// Returns f at every example, summed afresh.
  std::vector<double> activate_all(std::span<const double> costs) {
    const std::vector<double>& y = problem_.data().y;
    std::vector<double> f(y.size());
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (alpha_[i] == 0) continue;
      add_scaled(f, y[i] * alpha_[i], kernel_.row(i));
      work_ += static_cast<double>(2 * y.size());
    }
    active_.clear();
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (costs[i] == 0) continue;
      const Interval range{std::min(0.0, y[i] * costs[i]), std::max(0.0, y[i] * costs[i])};
      active_.push_back({i, y[i] * alpha_[i], y[i] - f[i], range, diagonal_[i]});
    }
    return f;
  }

  /// At the optimum, the intercept lies between top_ and bottom_.
  void find_extremes() {
    top_ = -kInfinity;
    bottom_ = kInfinity;
    for (std::size_t k = 0; k < active_.size(); ++k) {
      const Variable& each = active_[k];
      bottom_ = std::min(bottom_, each.v > each.range.lower ? each.gradient : kInfinity);
      const double rise = each.v < each.range.upper ? each.gradient : -kInfinity;
      if (rise > top_) {
        top_ = rise;
        up_ = k;
      }
    }
  }

  void shrink() {
    std::erase_if(active_, [&](const Variable& each) {
      return (each.v == each.range.lower && each.gradient < bottom_) ||
             (each.v == each.range.upper && each.gradient > top_);
    });
  }

  void step() {
    work_ += static_cast<double>(20 * active_.size());
    Variable& up = active_[up_];
    const std::span<const double> up_row = kernel_.row(up.example);
    const auto curvature = [&](const Variable& other) {
      return std::max(up.diagonal + other.diagonal - 2 * up_row[other.example], kLongSumRounding);
    };
    Variable* down = &up;
    double best = 0;
    for (Variable& each : active_) {
      const double slope = each.v > each.range.lower ? std::max(top_ - each.gradient, 0.0) : 0;
      if (slope * slope > best * curvature(each)) {
        best = slope * slope / curvature(each);
        down = &each;
      }
    }

    const double room_up = up.range.upper - up.v;
    const double room_down = down->v - down->range.lower;
    const double move = std::min({(top_ - down->gradient) / curvature(*down), room_up, room_down});
    up.v = move == room_up ? up.range.upper : up.v + move;
    down->v = move == room_down ? down->range.lower : down->v - move;
    alpha_[up.example] = std::abs(up.v);
    alpha_[down->example] = std::abs(down->v);
    const std::span<const double> down_row = kernel_.row(down->example);
    for (Variable& each : active_)
      each.gradient -= move * (up_row[each.example] - down_row[each.example]);
  }

  Problem problem_;
  KernelRows kernel_;
  std::vector<double> diagonal_;
  std::vector<double> alpha_;
  std::vector<Variable> active_;
  std::size_t up_ = 0;
  double top_ = 0;
  double bottom_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_smo_fitter(const Problem& problem) {
  return std::make_unique<SmoFitter>(problem);
}

}  // namespace svmip
