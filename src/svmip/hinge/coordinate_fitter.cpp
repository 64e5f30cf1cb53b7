// The linear SVM's dual, one alpha_i at a time in random order (Hsieh and others, 2008). The free
// intercept is the multiplier of "sum of y_i alpha_i = 0" in an augmented Lagrangian, and the
// examples are taken from their centre.
#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "svmip/base/instruction_set.hpp"
#include "svmip/data/quick_rows.hpp"
#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/newton.hpp"
#include "svmip/hinge/squared/gram_newton.hpp"
#include "svmip/hinge/squared/newton_steps.hpp"

namespace svmip {
namespace {

constexpr double kTargetGap = kSameObjective / 2;
constexpr int kMostRounds = 2000;
/// A round gains this factor on the largest violation, or works as long as several surveys take.
constexpr double kGainOfARound = 100;
constexpr double kPassesOfARound = 8;
/// Newton's method typically takes this many steps.
constexpr double kNewtonSteps = 30;

class CoordinateFitter final : public HingeFitter {
 public:
  explicit CoordinateFitter(const Problem& problem)
      : problem_(problem), loss_(problem.loss()), data_(problem.data()), centre_(data_.features()) {
    for (const SparseRow& x : data_.x.all_rows())
      quick_add(centre_, 1 / static_cast<double>(data_.size()), x);
    centre_square_ = dot(centre_, centre_);
  }

  bool start_from(const Hint& earlier) override {
    alpha_ = earlier.multipliers.empty() ? earlier.rule.alpha : earlier.multipliers;
    for (double& value : alpha_) value = std::max(value, 0.0);
    b_ = earlier.rule.b + dot(centre_, earlier.rule.w);
    return !alpha_.empty();
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    take_costs(costs);
    if (on_wide_vectors([&] { return descend(deadline); })) return best_;
    loss_.squared ? finish_squared(deadline) : finish_hinge(deadline);
    start_from({best_.rule, best_.multipliers});
    return best_;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  void finish_hinge(const Deadline& deadline) {
    Newton newton(data_, costs_, best_.rule, alpha_, spread_);
    for (bool useful = true; useful && !is_optimal() && !deadline.reached();) {
      useful = newton.advance(deadline);
      alpha_ = newton.alpha();
      judge(newton.rule());
    }
    work_ += newton.work();
    best_.iterations += newton.steps();
  }

  void finish_squared(const Deadline& deadline) {
    if (work_of_gram_newton(data_) < work_of_exact_steps(data_.x)) {
      double b = best_.rule.b;
      gram_newton(problem_.space(), costs_, alpha_, b, deadline);
      judge({.w = problem_.space().combine(alpha_), .b = b});
      if (is_optimal()) return;
    }
    const std::unique_ptr<HingeFitter> newton = make_squared_fitter(problem_);
    newton->start_from({best_.rule});
    const std::optional<Fit> found = newton->fit(costs_, deadline);
    if (!found || found->multipliers.empty()) return;
    alpha_ = found->multipliers;
    judge(found->rule);
    work_ += newton->work();
    best_.iterations += found->iterations;
  }

  [[nodiscard]] double work_of_newton(std::size_t on_margin) const {
    constexpr double kMostForANonzero = 4000;
    if (loss_.squared)
      return std::min(4 * std::min(work_of_exact_steps(data_.x), work_of_gram_newton(data_)),
                      kMostForANonzero * static_cast<double>(data_.x.nonzeros()));
    return kNewtonSteps * Newton::work_of_step(data_, std::min(on_margin, 3 * data_.features()));
  }

  [[nodiscard]] double limit(std::size_t i) const { return loss_.largest_multiplier(costs_[i]); }

  void take_costs(std::span<const double> costs) {
    costs_ = costs;
    for (std::size_t i = squares_.size(); i < costs.size(); ++i) {
      const SparseRow x = data_.x.row(i);
      const double square = dot(x.values, x.values);
      products_.push_back(quick_dot(x, centre_));
      squares_.push_back(
          std::max(square - 2 * products_[i] + centre_square_, kShortSumRounding * square));
    }
    spread_ = std::max(norm_1(squares_) / static_cast<double>(costs.size()), 1e-100);
    penalty_ = spread_ / 10;
    alpha_.resize(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) alpha_[i] = std::min(alpha_[i], limit(i));
    best_ = {problem_.regulariser().zero()};
    least_ = kInfinity;
  }

  /// False if it gives way to Newton's method, which is expected to be quicker from here.
  bool descend(const Deadline& deadline) {
    std::mt19937_64 random(costs_.size());
    const double first_work = work_;
    double gap = kInfinity;
    for (int round = 0; round < kMostRounds && !deadline.reached(); ++round) {
      const double start = work_;
      double tolerance = survey() / kGainOfARound;
      const auto on_margin = static_cast<std::size_t>(std::ranges::count_if(
          active_, [&](std::size_t i) { return alpha_[i] > 0 && alpha_[i] < limit(i); }));
      if (is_optimal()) break;
      const double before = std::exchange(gap, 1 - best_.bound / least_);
      const double rounds_left =
          std::log(gap / kTargetGap) / std::max(std::log(before / gap), 0.01);
      const double newton = work_of_newton(on_margin);
      // With few multipliers free to answer it, the intercept would only creep.
      if (round > 0 && !loss_.squared &&
          static_cast<double>(on_margin) * norm_inf(alpha_) < std::abs(imbalance_)) {
        b_ += best_shift();
        tolerance = survey() / kGainOfARound;
      } else if (round > 0 && rounds_left * (start - first_work) / round > newton &&
                 start - first_work > newton / 16)
        return false;
      const double until = work_ + 4 * std::min(kPassesOfARound, 1.0 + 3 * round) *
                                       static_cast<double>(data_.x.nonzeros() + 12 * data_.size());
      for (double room = kInfinity; room > tolerance && work_ < until; ++best_.iterations) {
        std::ranges::shuffle(active_, random);
        room = sweep(room);
      }
    }
    return true;
  }

  /// Of the intercept, for the rule that was last judged. It is a weighted quantile of the kinks.
  [[nodiscard]] double best_shift() const {
    std::vector<std::pair<double, double>> kinks;
    double slope = 0;
    for (std::size_t i = 0; i < costs_.size(); ++i) {
      kinks.emplace_back(data_.y[i] * shortfalls_[i], costs_[i]);
      slope -= data_.y[i] > 0 ? costs_[i] : 0;
    }
    std::ranges::sort(kinks);
    for (const auto& [shift, cost] : kinks) {
      if (slope += cost; slope >= 0) return shift;
    }
    return 0;
  }

  [[nodiscard]] bool is_optimal() const {
    return best_.bound >= (1 - kTargetGap) * least_ - kZeroObjective;
  }

  /// Keeps the rule, and the bound of the present multipliers, where they are the best so far.
  void judge(const Coefficients& rule) {
    shortfalls_.resize(costs_.size());
    for (std::size_t i = 0; i < costs_.size(); ++i)
      shortfalls_[i] =
          costs_[i] == 0 ? 0 : 1 - data_.y[i] * (quick_dot(data_.x.row(i), rule.w) + rule.b);
    Stretch stretch{1, dot(rule.w, rule.w) / 2};
    for (std::size_t i = 0; i < costs_.size() && loss_.squared; ++i)
      stretch.objective += costs_[i] * loss_.cost(shortfalls_[i]);
    if (!loss_.squared) stretch = best_stretch(0, stretch.objective, costs_, shortfalls_);
    if (stretch.objective < least_) {
      least_ = stretch.objective;
      best_.rule = rule.times(stretch.factor);
      if (problem_.norm() == Norm::L2InAlpha) best_.rule.alpha = alpha_;
    }
    const double bound = loss_.squared ? squared_bound(problem_, costs_, alpha_)
                                       : dual_bound(problem_.space(), Norm::L2, alpha_);
    if (bound > best_.bound) {
      best_.bound = bound;
      best_.multipliers = alpha_;
    }
    work_ += static_cast<double>(6 * data_.x.nonzeros() + 10 * rule.w.size());
  }

  /// Sums w afresh, lists the examples that may move, and returns the largest violation.
  double survey() {
    sum_ = problem_.space().combine(alpha_);
    imbalance_ = dot(data_.y, alpha_);
    centre_product_ = dot(centre_, sum_);
    Coefficients rule{.w = sum_};
    add_scaled(rule.w, -imbalance_, centre_);
    rule.b = b_ - dot(centre_, rule.w);
    judge(rule);
    double violation = 0;
    for (std::size_t i = 0; i < costs_.size(); ++i) {
      shortfalls_[i] -= loss_.ridge(costs_[i]) * alpha_[i];
      if (!is_held(i, shortfalls_[i], 0)) violation = std::max(violation, std::abs(shortfalls_[i]));
    }
    active_.clear();
    for (std::size_t i = 0; i < costs_.size(); ++i) {
      if (costs_[i] > 0 && !is_held(i, shortfalls_[i], violation)) active_.push_back(i);
    }
    return violation;
  }

  [[nodiscard]] bool is_held(std::size_t i, double shortfall, double room) const {
    return (alpha_[i] == 0 && shortfall < -room) || (alpha_[i] == limit(i) && shortfall > room);
  }

  /// Sets aside those that are held by more than `room`, and returns the largest violation.
  double sweep(double room) {
    double violation = 0;
    std::size_t kept = 0;
    for (std::size_t k = 0; k < active_.size(); ++k) {
      if (k + 2 < active_.size()) prefetch(data_.x.row(active_[k + 2]));
      const std::size_t i = active_[k];
      const SparseRow x = data_.x.row(i);
      const double score =
          quick_dot(x, sum_) - imbalance_ * (products_[i] - centre_square_) - centre_product_;
      const double ridge = loss_.ridge(costs_[i]);
      const double shortfall =
          1 - data_.y[i] * (score + b_ + penalty_ * imbalance_) - ridge * alpha_[i];
      work_ += static_cast<double>(4 * x.size() + 50);
      if (!is_held(i, shortfall, room)) active_[kept++] = i;
      if (is_held(i, shortfall, 0)) continue;
      violation = std::max(violation, std::abs(shortfall));
      const double next =
          std::clamp(alpha_[i] + shortfall / (squares_[i] + penalty_ + ridge), 0.0, limit(i));
      const double step = data_.y[i] * (next - std::exchange(alpha_[i], next));
      quick_add(sum_, step, x);
      imbalance_ += step;
      centre_product_ += step * products_[i];
    }
    active_.resize(kept);
    b_ += penalty_ * imbalance_;
    return violation;
  }

  Problem problem_;
  Loss loss_;
  const Dataset& data_;
  std::vector<double> centre_;
  double centre_square_ = 0;
  std::vector<double> products_;  // Of each example with the centre.
  std::vector<double> squares_;   // Of its distance from there,
  double spread_ = 0;             // and their mean.
  double penalty_ = 0;
  std::span<const double> costs_;

  std::vector<double> alpha_;
  std::vector<double> sum_;  // Of y_i alpha_i x_i.
  double centre_product_ = 0;
  double imbalance_ = 0;
  double b_ = 0;  // At the centre.
  std::vector<double> shortfalls_;
  std::vector<std::size_t> active_;
  Fit best_;
  double least_ = kInfinity;  // The objective of its rule.
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_coordinate_fitter(const Problem& problem) {
  return std::make_unique<CoordinateFitter>(problem);
}

}  // namespace svmip
