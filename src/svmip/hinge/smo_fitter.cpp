// The SVM dual in v_i = y_i alpha_i: maximise y'v - v'Kv/2 with sum v = 0 and 0 <= y_i v_i <= C_i.
// The squared hinge has a ridge on the diagonal of K in place of the limit C_i.
// Each step moves one pair, chosen by second-order gain (Fan, Chen and Lin, 2005). Examples that
// are held at a bound are set aside until the rest are optimal.
#include <algorithm>
#include <numeric>

#include "svmip/base/instruction_set.hpp"
#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/kernel_rows.hpp"
#include "svmip/hinge/squared/gram_newton.hpp"

namespace svmip {
namespace {

constexpr double kTolerance = kNegligible;
constexpr std::size_t kStepsPerShrink = 128;

/// The place and size of the largest value, in a form that compilers turn into vector instructions.
template <typename Value>
std::pair<std::size_t, double> largest_of(std::size_t count, const Value& value) {
  constexpr std::size_t kBlock = 256;
  std::array<double, kBlock> block;
  std::pair best{std::size_t{0}, -kInfinity};
  for (std::size_t first = 0; first < count; first += kBlock) {
    const std::size_t size = std::min(kBlock, count - first);
    double beats = 0;
#pragma omp simd reduction(+ : beats)
    for (std::size_t k = 0; k < size; ++k) {
      block[k] = value(first + k);
      beats += block[k] > best.second ? 1 : 0;
    }
    for (std::size_t k = 0; k < size && beats > 0; ++k) {
      if (block[k] > best.second) best = {first + k, block[k]};
    }
  }
  return best;
}

/// The steps on some of the examples, while the others stay as they are.
class SmoPass {
 public:
  /// It works on `alpha`, at which f is `scores`.
  SmoPass(const Problem& problem, std::span<const double> costs, std::span<double> alpha,
          std::span<const double> scores)
      : loss_(problem.loss()),
        y_(problem.data().y),
        costs_(costs),
        alpha_(alpha),
        rows_(problem.space(), with_a_cost(costs)) {
    for (const std::size_t i : rows_.examples()) {
      gradients_.push_back(y_[i] * (1 - loss_.ridge(costs[i]) * alpha[i]) - scores[i]);
      diagonals_.push_back(problem.space().diagonal(i) + loss_.ridge(costs[i]));
    }
    bars_up_.resize(gradients_.size());
    bars_down_.resize(gradients_.size());
    for (std::size_t k = 0; k < gradients_.size(); ++k) set_bars(k);
    find_extremes();
  }

  /// At the optimum, the intercept lies between the top and the bottom.
  [[nodiscard]] double violation() const { return top_ - bottom_; }
  [[nodiscard]] double intercept() const {
    return std::isfinite(top_ + bottom_) ? (top_ + bottom_) / 2 : 0;
  }
  [[nodiscard]] double work() const { return work_ + rows_.work(); }

  /// Sets aside those that are held by more than `room`, if they are enough to pay for that.
  void shrink(double room) {
    std::vector<std::size_t> kept;
    for (std::size_t k = 0; k < gradients_.size(); ++k) {
      if ((bars_down_[k] == 0 || gradients_[k] >= bottom_ - room) &&
          (bars_up_[k] == 0 || gradients_[k] <= top_ + room))
        kept.push_back(k);
    }
    if (4 * kept.size() > 3 * gradients_.size()) return;
    for (std::vector<double>* values : {&gradients_, &diagonals_, &bars_up_, &bars_down_})
      keep_places(*values, kept);
    rows_.keep(kept);
    find_extremes();
  }

  void step() {
    const std::size_t size = gradients_.size();
    work_ += static_cast<double>(20 * size);
    const std::span<const double> up_row = rows_.row(up_);
    const auto curvature = [row = up_row.data(), diagonals = diagonals_.data(),
                            own = diagonals_[up_]](std::size_t k) {
      const double sum = own + diagonals[k] - 2 * row[k];
      return std::abs(sum) + kLongSumRounding;
    };
    const std::size_t down = on_wide_vectors([&] {
      return largest_of(size,
                        [=, top = top_, gradients = gradients_.data(),
                         bars = bars_down_.data()](std::size_t k) {
                          const double slope = top - gradients[k] - bars[k];
                          return slope * std::abs(slope) / curvature(k);
                        })
          .first;
    });
    const double move =
        std::min({(top_ - gradients_[down]) / curvature(down), room(up_, 1), room(down, -1)});
    const std::span<const double> down_row = rows_.row(down);
    on_wide_vectors([=, gradients = gradients_.data()] {
#pragma omp simd
      for (std::size_t k = 0; k < size; ++k) gradients[k] -= move * (up_row[k] - down_row[k]);
    });
    shift(up_, 1, move);
    shift(down, -1, move);
    find_extremes();
  }

 private:
  static std::vector<std::size_t> with_a_cost(std::span<const double> costs) {
    std::vector<std::size_t> examples;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (costs[i] > 0) examples.push_back(i);
    }
    return examples;
  }

  /// How far v can go in a direction.
  [[nodiscard]] double room(std::size_t k, double direction) const {
    const std::size_t i = rows_.examples()[k];
    return direction == y_[i] ? loss_.largest_multiplier(costs_[i]) - alpha_[i] : alpha_[i];
  }

  void shift(std::size_t k, double direction, double move) {
    const std::size_t i = rows_.examples()[k];
    const bool to_bound = move == room(k, direction);
    alpha_[i] =
        std::clamp(alpha_[i] + direction * y_[i] * move, 0.0, loss_.largest_multiplier(costs_[i]));
    gradients_[k] -= direction * move * loss_.ridge(costs_[i]);
    if (to_bound) {
      alpha_[i] = direction == y_[i] ? costs_[i] : 0;
      rows_.release(k);
    }
    set_bars(k);
  }

  void set_bars(std::size_t k) {
    bars_up_[k] = room(k, 1) > 0 ? 0 : kInfinity;
    bars_down_[k] = room(k, -1) > 0 ? 0 : kInfinity;
  }

  void find_extremes() {
    on_wide_vectors([&, gradients = gradients_.data(), up = bars_up_.data(),
                     down = bars_down_.data()] {
      const std::size_t size = gradients_.size();
      std::tie(up_, top_) = largest_of(size, [=](std::size_t k) { return gradients[k] - up[k]; });
      bottom_ = -largest_of(size, [=](std::size_t k) { return -gradients[k] - down[k]; }).second;
    });
  }

  Loss loss_;
  std::span<const double> y_;
  std::span<const double> costs_;
  std::span<double> alpha_;
  KernelRows rows_;
  // By place in rows_. A bar is infinite where v cannot go that way, and otherwise 0.
  std::vector<double> gradients_;
  std::vector<double> diagonals_;
  std::vector<double> bars_up_;
  std::vector<double> bars_down_;
  std::size_t up_ = 0;
  double top_ = 0;
  double bottom_ = 0;
  double work_ = 0;
};

class SmoFitter final : public HingeFitter {
 public:
  explicit SmoFitter(const Problem& problem) : problem_(problem) {}

  bool start_from(const Hint& earlier) override {
    alpha_ = earlier.multipliers.empty() ? earlier.rule.alpha : earlier.multipliers;
    for (double& value : alpha_) value = std::max(value, 0.0);
    return !alpha_.empty();
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    const std::vector<double>& y = problem_.data().y;
    const Loss& loss = problem_.loss();
    alpha_.resize(y.size());
    for (std::size_t i = 0; i < y.size(); ++i)
      alpha_[i] = std::min(alpha_[i], loss.largest_multiplier(costs[i]));
    balance(y, alpha_);

    Fit result{problem_.regulariser().zero(), 0};
    std::size_t most = 100'000 + 500 * y.size();
    // With no limit on alpha, a large C slows these steps without end.
    const double steps_of_newton =
        work_of_gram_newton(problem_.data()) / (10.0 * static_cast<double>(y.size()));
    const bool hands_over = loss.squared && steps_of_newton < kInfinity;
    if (hands_over)
      most = std::min(most, 20 * y.size() + static_cast<std::size_t>(steps_of_newton));
    // Rounding in the gradients may keep the last digit out of reach, so the passes are counted.
    for (int count = 0;; ++count) {
      update_scores();
      SmoPass pass(problem_, costs, alpha_, scores_);
      result.rule.b = pass.intercept();
      if (!(pass.violation() > 2 * kTolerance) || count == 30 || result.iterations >= most ||
          deadline.reached())
        break;
      const double tolerance = pass.violation() > 0.1 && count < 3 ? 1e-3 : kTolerance;
      const double room = tolerance == kTolerance ? 2 * pass.violation() : 0;
      for (std::size_t step = 0; pass.violation() > tolerance && ++result.iterations < most;
           ++step) {
        if (step % kStepsPerShrink == 0) {
          if (deadline.reached()) break;
          pass.shrink(room);
        }
        pass.step();
      }
      work_ += pass.work();
    }
    if (hands_over && result.iterations >= most) {
      gram_newton(problem_.space(), costs, alpha_, result.rule.b, deadline);
      balance(y, alpha_);
      update_scores();
    }

    for (std::size_t i = 0; i < y.size(); ++i)
      result.bound += alpha_[i] * (1 - (y[i] * scores_[i] + loss.ridge(costs[i]) * alpha_[i]) / 2);
    result.rule.alpha = result.multipliers = alpha_;
    result.scores = scores_;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  /// Adds what has changed, while all the changes so far are smaller than alpha. Their rounding is
  /// then no worse than that of a fresh sum.
  void update_scores() {
    const FeatureSpace& space = problem_.space();
    std::vector<double> change = alpha_;
    add_scaled(change, -1, scored_);
    changes_ += norm_1(change);
    if (changes_ >= norm_1(alpha_)) {
      change = alpha_;
      scored_ = scores_ = {};
      changes_ = 0;
    }
    const std::size_t known = scores_.size();
    scored_.resize(alpha_.size());
    std::ranges::copy(space.kernel_sums(scored_, known), std::back_inserter(scores_));
    add_scaled(scores_, 1, space.kernel_sums(change));
    work_ +=
        static_cast<double>(2 * alpha_.size() * std::ranges::count_if(change, std::identity{}));
    scored_ = alpha_;
  }

  Problem problem_;
  std::vector<double> alpha_;
  std::vector<double> scores_;  // f at every example, when alpha was scored_.
  std::vector<double> scored_;
  double changes_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_smo_fitter(const Problem& problem) {
  return std::make_unique<SmoFitter>(problem);
}

}  // namespace svmip
