// The SVM dual in v_i = y_i alpha_i: maximise y'v - v'Kv/2 with sum v = 0 and 0 <= y_i v_i <= C_i.
// Each step moves one pair, chosen by second-order gain (Fan, Chen and Lin, 2005).
#include <algorithm>

#include "svmip/search/hinge_fitter.hpp"

namespace svmip {
namespace {

constexpr double kTolerance = 1e-9;

class SmoFitter final : public HingeFitter {
 public:
  explicit SmoFitter(const Problem& problem)
      : problem_(problem),
        linear_gram_(problem.linear() ? gram_matrix({}, problem.data().x) : Matrix()),
        gram_(problem_.linear() ? linear_gram_ : problem_.space().gram) {
    for (std::size_t i = 0; i < problem.size(); ++i) diagonal_.push_back(gram_(i, i));
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    const std::vector<double>& y = problem_.data().y;
    const std::size_t n = y.size();
    v_.assign(n, 0);
    gradient_ = y;
    range_.clear();
    for (std::size_t i = 0; i < n; ++i)
      range_.push_back({std::min(0.0, y[i] * costs[i]), std::max(0.0, y[i] * costs[i])});
    for (std::size_t steps = 1; steps < 100'000 + 500 * n && step(); ++steps) {
      if (steps % 256 == 0 && deadline.reached()) break;
    }
    Fit result{problem_.regulariser().zero(), 0};
    std::vector<double> alpha;
    for (std::size_t i = 0; i < n; ++i) {
      alpha.push_back(y[i] * v_[i]);
      if (v_[i] != 0) result.bound += v_[i] * (y[i] - dot(gram_.row(i), v_) / 2);
    }
    if (problem_.linear()) result.rule.w = problem_.space().combine(alpha);
    if (problem_.norm() == Norm::L2InAlpha) result.rule.alpha = std::move(alpha);
    result.rule.b = std::isfinite(top_ + bottom_) ? (top_ + bottom_) / 2 : 0;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  /// False at the optimum, where the intercept lies between top_ and bottom_.
  bool step() {
    const std::size_t n = v_.size();
    work_ += static_cast<double>(20 * n);
    std::size_t up = 0;
    top_ = -kInfinity;
    bottom_ = kInfinity;
    for (std::size_t i = 0; i < n; ++i) {
      if (v_[i] > range_[i].lower) bottom_ = std::min(bottom_, gradient_[i]);
      if (gradient_[i] > top_ && v_[i] < range_[i].upper) {
        top_ = gradient_[i];
        up = i;
      }
    }
    if (!(top_ - bottom_ > kTolerance)) return false;
    const auto curvature = [&](std::size_t j) {
      return std::max(diagonal_[up] + diagonal_[j] - 2 * gram_(up, j), 1e-12);
    };
    std::size_t down = 0;
    double best = 0;
    for (std::size_t j = 0; j < n; ++j) {
      const double slope = top_ - gradient_[j];
      if (slope > 0 && v_[j] > range_[j].lower && slope * slope > best * curvature(j)) {
        best = slope * slope / curvature(j);
        down = j;
      }
    }
    const double room_up = range_[up].upper - v_[up];
    const double room_down = v_[down] - range_[down].lower;
    const double move = std::min({(top_ - gradient_[down]) / curvature(down), room_up, room_down});
    v_[up] = move == room_up ? range_[up].upper : v_[up] + move;
    v_[down] = move == room_down ? range_[down].lower : v_[down] - move;
    add_scaled(gradient_, -move, gram_.row(up));
    add_scaled(gradient_, move, gram_.row(down));
    return true;
  }

  Problem problem_;
  Matrix linear_gram_;
  const Matrix& gram_;
  std::vector<double> diagonal_;
  std::vector<double> v_;
  std::vector<double> gradient_;
  std::vector<Interval> range_;
  double top_ = 0;
  double bottom_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_smo_fitter(const Problem& problem) {
  return std::make_unique<SmoFitter>(problem);
}

}  // namespace svmip
