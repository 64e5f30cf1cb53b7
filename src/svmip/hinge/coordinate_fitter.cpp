// The linear SVM's dual, one alpha_i at a time in random order (Hsieh and others, 2008). The free
// intercept is the multiplier of "sum of y_i alpha_i = 0" in an augmented Lagrangian.
#include <algorithm>
#include <numeric>
#include <random>

#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"

namespace svmip {
namespace {

constexpr double kTargetGap = kNegligible;
/// Sweeps between two measurements of the duality gap, and the most of those.
constexpr int kSweeps = 20;
constexpr int kMostRounds = 2000;

class CoordinateFitter final : public HingeFitter {
 public:
  explicit CoordinateFitter(const Problem& problem) : problem_(problem), data_(problem.data()) {}

  bool start_from(const Hint& earlier) override {
    alpha_ = earlier.multipliers;
    b_ = earlier.rule.b;
    return !alpha_.empty();
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    for (std::size_t i = squares_.size(); i < costs.size(); ++i)
      squares_.push_back(dot(data_.x.row(i).values, data_.x.row(i).values));
    penalty_ = std::max(0.1 * norm_1(squares_) / static_cast<double>(costs.size()), 1e-100);
    alpha_.resize(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) alpha_[i] = std::min(alpha_[i], costs[i]);

    Fit result;
    std::mt19937_64 random(costs.size());
    for (int round = 0;; ++round) {
      const double objective = survey(costs);
      result.bound = dual_bound(problem_.space(), Norm::L2, alpha_);
      if (objective - result.bound <= kTargetGap * objective + kZeroObjective ||
          round == kMostRounds || deadline.reached())
        break;
      for (int k = 0; k < kSweeps; ++k) {
        std::ranges::shuffle(active_, random);
        sweep(costs);
        ++result.iterations;
      }
    }
    result.rule = {w_, problem_.norm() == Norm::L2InAlpha ? alpha_ : std::vector<double>(), b_};
    result.multipliers = alpha_;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  /// Sums w afresh, lists the examples that are not held at a bound, and returns the objective.
  double survey(std::span<const double> costs) {
    w_ = problem_.space().combine(alpha_);
    imbalance_ = dot(data_.y, alpha_);
    active_.clear();
    double objective = dot(w_, w_) / 2;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const double shortfall = 1 - data_.y[i] * (data_.x.row(i).dot(w_) + b_);
      objective += costs[i] * std::max(shortfall, 0.0);
      if ((alpha_[i] > 0 || shortfall > -0.05) && (alpha_[i] < costs[i] || shortfall < 0.05))
        active_.push_back(i);
    }
    work_ += static_cast<double>(12 * data_.x.nonzeros() + 4 * w_.size());
    return objective;
  }

  void sweep(std::span<const double> costs) {
    for (const std::size_t i : active_) {
      const SparseRow x = data_.x.row(i);
      const double shortfall = 1 - data_.y[i] * (x.dot(w_) + b_ + penalty_ * imbalance_);
      const double next =
          std::clamp(alpha_[i] + shortfall / (squares_[i] + penalty_), 0.0, costs[i]);
      const double step = data_.y[i] * (next - alpha_[i]);
      alpha_[i] = next;
      if (step != 0) x.add_to(w_, step);
      imbalance_ += step;
      work_ += static_cast<double>(8 * x.size() + 50);
    }
    b_ += penalty_ * imbalance_;
  }

  Problem problem_;
  const Dataset& data_;
  std::vector<double> squares_;
  std::vector<double> alpha_;
  std::vector<double> w_;
  std::vector<std::size_t> active_;
  double b_ = 0;
  double imbalance_ = 0;
  double penalty_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_coordinate_fitter(const Problem& problem) {
  return std::make_unique<CoordinateFitter>(problem);
}

}  // namespace svmip
