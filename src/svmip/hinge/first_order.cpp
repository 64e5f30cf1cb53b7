// The primal-dual hybrid gradient method, reflected and anchored as by Lu and Yang (2024). Each run
// works on a copy of the examples and features that may move, centred and scaled. It only finds a
// start, so nothing here has to be exact.
#include <algorithm>
#include <numeric>
#include <utility>

#include "svmip/base/instruction_set.hpp"
#include "svmip/data/quick_rows.hpp"
#include "svmip/hinge/lp_point.hpp"

namespace svmip {
namespace {

/// Weights and last the intercept, at the centre; and multipliers with the sums that they give.
struct Iterate {
  std::vector<double> w;
  std::vector<double> alpha;
  std::vector<double> v;
};

/// The weights nearest to `wanted`, in the metric of the steps, at the price of their L1 norm.
void shrink(std::span<const double> wanted, std::span<const double> steps, std::span<double> w) {
  for (std::size_t j = 0; j < w.size(); ++j)
    w[j] = wanted[j] - std::max(-steps[j], std::min(wanted[j], steps[j]));
}

/// The same at the price of the last weight, which is at least the size of every other.
void clip(std::span<const double> wanted, std::span<const double> steps, std::span<double> w) {
  const std::size_t last = w.size() - 1;
  double largest = w[last];
  for (int round = 0; round < 50; ++round) {  // Newton's method, on a convex function.
    double slope = 1 / steps[last];
    double excess = slope * (wanted[last] - largest) - 1;
#pragma omp simd reduction(+ : excess, slope)
    for (std::size_t j = 0; j < last; ++j) {
      const double weight = (std::abs(wanted[j]) > largest ? 1.0 : 0.0) / steps[j];
      excess += weight * (std::abs(wanted[j]) - largest);
      slope += weight;
    }
    const double before = std::exchange(largest, std::max(0.0, largest + excess / slope));
    if (std::abs(largest - before) <= kSameObjective * largest) break;
  }
  for (std::size_t j = 0; j < last; ++j) w[j] = std::max(-largest, std::min(wanted[j], largest));
  w[last] = largest;
}

/// Under L-infinity, the features that rest share one more column, whose weight is the largest.
class Run {
 public:
  Run(const Problem& problem, std::span<const double> costs, const LpPoint& point,
      const std::vector<bool>& examples, const std::vector<bool>& features)
      : l1_(problem.norm() == Norm::L1), shares_(point.shares(features)) {
    const Dataset& data = problem.data();
    std::vector<std::size_t> places(features.size());
    for (std::size_t j = 0; j < features.size(); ++j) {
      if (!features[j]) continue;
      places[j] = features_.size();
      features_.push_back(j);
      now_.w.push_back(point.rule.w[j]);
      now_.v.push_back(point.v[j]);
    }
    if (!l1_) {
      now_.w.push_back(norm_inf(point.rule.w));
      now_.v.push_back(dot(shares_, point.v));
    }
    centre_.resize(now_.w.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (!examples[i]) continue;
      const SparseRow x = data.x.row(i);
      for (std::size_t k = 0; k < x.size(); ++k) {
        if (features[x.features[k]]) x_.push(places[x.features[k]], x.values[k]);
      }
      if (!l1_) x_.push(features_.size(), x.dot(shares_) + kSmallest);
      x_.end_row();
      examples_.push_back(i);
      y_.push_back(data.y[i]);
      costs_.push_back(costs[i]);
      now_.alpha.push_back(point.alpha[i]);
    }
    choose_steps();
    now_.w.push_back(point.rule.b + dot(centre_, now_.w));
    now_.v.push_back(dot(data.y, point.alpha));
  }

  [[nodiscard]] double work_of_step() const {
    return static_cast<double>(3 * x_.nonzeros() + 20 * (x_.rows() + features_.size()));
  }

  /// A first ratio of the multipliers' scale to the weights'.
  [[nodiscard]] double first_balance() const {
    const auto mean = [](std::span<const double> values) {
      return norm_1(values) / static_cast<double>(values.size());
    };
    const double size = std::min(mean(costs_), std::sqrt(mean(column_steps_)));
    return 0.1 * size * std::sqrt(static_cast<double>(costs_.size())) /
           (l1_ ? 1 : static_cast<double>(shares_.size()));
  }

  /// Takes the steps, and returns the balance that they suggest.
  double advance(std::size_t count, double balance, const Deadline& deadline) {
    const double length = 1 / largest_stretch();
    for (double& step : column_steps_) step *= length / balance;
    for (double& step : row_steps_) step *= length * balance;
    const Iterate anchor = next_ = wanted_ = now_;
    on_wide_vectors([&] {
      for (std::size_t k = 1; k <= count && (k % 16 != 0 || !deadline.reached()); ++k) {
        step();
        const double pull = 1 / static_cast<double>(k + 1);
        for (const auto part : {&Iterate::w, &Iterate::alpha, &Iterate::v}) {
          const std::span<double> values = now_.*part;
          const std::span<const double> next = next_.*part;
          const std::span<const double> first = anchor.*part;
#pragma omp simd
          for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = (1 - pull) * (2 * next[at] - values[at]) + pull * first[at];
        }
      }
    });
    const auto moved = [&](auto part, std::span<const double> steps) {
      double sum = kSmallest;
      for (std::size_t at = 0; at < steps.size(); ++at)
        sum += std::pow((next_.*part)[at] - (anchor.*part)[at], 2) / steps[at];
      return sum;
    };
    const double ratio = moved(&Iterate::alpha, row_steps_) / moved(&Iterate::w, column_steps_);
    return balance * std::clamp(std::pow(ratio, 0.25), 0.1, 10.0);
  }

  /// Writes the last step to the point. Returns how many members its basis has changed by.
  std::size_t write(LpPoint& point) const {
    const double largest = l1_ ? 0 : next_.w[features_.size()];
    for (std::size_t j = 0; j < shares_.size(); ++j) point.rule.w[j] = 0 + largest * shares_[j];
    for (std::size_t k = 0; k < features_.size(); ++k) point.rule.w[features_[k]] = next_.w[k];
    for (std::size_t k = 0; k < examples_.size(); ++k) point.alpha[examples_[k]] = next_.alpha[k];
    point.rule.b = next_.w.back() - dot(centre_, next_.w);

    // Clp mends a basis of the wrong size blindly, so it gets just as many members as it has rows.
    const std::vector<double> slacks = basis_slacks(largest);
    std::vector<bool> basic(slacks.size());
    const auto sure = static_cast<std::size_t>(std::ranges::count(slacks, -kInfinity));
    choose_least(slacks, features_.size() + (l1_ ? 1 : 2) - sure, basic);
    std::size_t changes = 0;
    for (std::size_t k = 0; k < basic.size(); ++k) {
      const bool is_feature = k < features_.size();
      auto flag =
          is_feature ? point.free[features_[k]] : point.on_margin[examples_[k - features_.size()]];
      changes += flag != (basic[k] != is_feature) ? 1 : 0;
      flag = basic[k] != is_feature;
    }
    return changes;
  }

 private:
  /// It keeps a sum from 0, where that would be divided by or leave a gap in a row.
  static constexpr double kSmallest = 1e-100;

  /// For each feature and then each example, how far the last step left it outside the basis.
  [[nodiscard]] std::vector<double> basis_slacks(double largest) const {
    std::vector<double> slacks(features_.size(), -kInfinity);
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      slacks.push_back(std::max(-wanted_.alpha[i], wanted_.alpha[i] - costs_[i]) /
                       std::sqrt(row_steps_[i]));
      for (const std::uint32_t j : x_.row(i).features) {
        if (j == features_.size() || next_.alpha[i] == 0) continue;
        const double size = std::abs(wanted_.w[j]);
        slacks[j] = (l1_ ? size - column_steps_[j] : largest - size) / std::sqrt(column_steps_[j]);
      }
    }
    return slacks;
  }

  /// Each is inverse to the mean square of its column, or of its row in those units.
  void choose_steps() {
    constexpr double kFloor = 0.1;  // Of the mean, so that nearly empty ones do not leap.
    const auto rows = static_cast<double>(x_.rows());
    std::vector<double> squares(centre_.size());
    for (const SparseRow& x : x_.all_rows()) {
      x.add_to(centre_, 1 / rows);
      for (std::size_t k = 0; k < x.size(); ++k)
        squares[x.features[k]] += x.values[k] * x.values[k] / rows;
    }
    for (std::size_t j = 0; j < squares.size(); ++j)
      squares[j] = std::max(squares[j] - centre_[j] * centre_[j], kLongSumRounding * squares[j]);
    const double floor = kFloor * norm_1(squares) / static_cast<double>(squares.size()) + kSmallest;
    double of_centre = 1;
    for (std::size_t j = 0; j < squares.size(); ++j) {
      column_steps_.push_back(1 / (squares[j] + floor));
      of_centre += column_steps_[j] * centre_[j] * centre_[j];
    }
    column_steps_.push_back(1);
    for (const SparseRow& x : x_.all_rows()) {
      double square = of_centre;
      for (std::size_t k = 0; k < x.size(); ++k)
        square +=
            column_steps_[x.features[k]] * x.values[k] * (x.values[k] - 2 * centre_[x.features[k]]);
      row_steps_.push_back(std::max(square, 1.0));
    }
    const double mean = norm_1(row_steps_) / rows;
    for (double& step : row_steps_) step = mean / (step + kFloor * mean);
  }

  /// A little over the norm of the scaled matrix, by the power method.
  [[nodiscard]] double largest_stretch() const {
    const std::size_t size = centre_.size();
    std::vector<double> w(size + 1);
    for (std::size_t j = 0; j <= size; ++j)
      w[j] = std::sqrt(column_steps_[j]) * std::sin(static_cast<double>(j * j + 1));
    double growth = 1;
    on_wide_vectors([&] {
      for (int round = 0; round < 12; ++round) {
        std::vector<double> v(size + 1);
        const double b = w.back() - dot(centre_, w);
        for (std::size_t i = 0; i < x_.rows(); ++i) {
          const double factor =
              row_steps_[i] * (quick_dot(x_.row(i), std::span(w).first(size)) + b);
          quick_add(std::span(v).first(size), factor, x_.row(i));
          v.back() += factor;
        }
        add_scaled(v, -v.back(), centre_);
        for (std::size_t j = 0; j <= size; ++j) w[j] = column_steps_[j] * v[j];
        growth = std::sqrt(dot(w, v)) + kSmallest;
        for (double& value : w) value /= growth;
      }
    });
    return 1.1 * std::sqrt(growth);
  }

  void step() {
    const std::size_t size = centre_.size();
    const double imbalance = now_.v.back();
    for (std::size_t j = 0; j < size; ++j)
      wanted_.w[j] = now_.w[j] + column_steps_[j] * (now_.v[j] - centre_[j] * imbalance);
    next_.w.back() = now_.w.back() + column_steps_.back() * imbalance;
    if (l1_) {
      shrink(wanted_.w, column_steps_, std::span(next_.w).first(size));
    } else {
      clip(wanted_.w, column_steps_, std::span(next_.w).first(size));
    }
    ahead_.resize(size);
    for (std::size_t j = 0; j < size; ++j) ahead_[j] = 2 * next_.w[j] - now_.w[j];
    const double b = 2 * next_.w.back() - now_.w.back() - dot(centre_, ahead_);
    for (std::size_t i = 0; i < x_.rows(); ++i) {
      const double shortfall = 1 - y_[i] * (quick_dot(x_.row(i), ahead_) + b);
      wanted_.alpha[i] = now_.alpha[i] + row_steps_[i] * shortfall;
      const double alpha = std::clamp(wanted_.alpha[i], 0.0, costs_[i]);
      const double change = y_[i] * (alpha - std::exchange(next_.alpha[i], alpha));
      if (change != 0) quick_add(std::span(next_.v).first(size), change, x_.row(i));
      next_.v.back() += change;
    }
  }

  bool l1_;
  std::vector<double> shares_;
  std::vector<std::size_t> examples_;
  std::vector<std::size_t> features_;
  SparseMatrix x_;
  std::vector<double> y_;
  std::vector<double> costs_;
  std::vector<double> centre_;
  std::vector<double> column_steps_;
  std::vector<double> row_steps_;
  Iterate now_;
  Iterate wanted_;  // The last step, before it met the bounds and the regulariser,
  Iterate next_;    // and after.
  std::vector<double> ahead_;
};

std::size_t count_below(std::span<const double> slacks, double limit) {
  return static_cast<std::size_t>(
      std::ranges::count_if(slacks, [&](double slack) { return slack <= limit; }));
}

}  // namespace

Approach approach_optimum(const Problem& problem, std::span<const double> costs, LpPoint& point,
                          const Deadline& deadline) {
  constexpr double kStepsForAChange = 50;
  double work = 0;
  double balance = 0;
  double reach = kInfinity;  // How far a margin may move in a run.
  for (std::size_t steps = 20; !deadline.reached(); steps += 2 * steps / 5) {
    const std::vector<double> slacks = point.example_slacks(costs);
    std::vector<bool> examples(costs.size());
    const auto basic = count_below(slacks, -kInfinity);
    choose_least(slacks, count_below(slacks, reach) - basic + basic / 4 + 100, examples);
    const bool l1 = problem.norm() == Norm::L1;
    std::vector<bool> features(point.v.size(), !l1 && norm_inf(point.rule.w) == 0);
    const std::vector<double> prices = point.feature_slacks(problem.norm());
    const std::size_t used = count_below(prices, -kInfinity);
    const std::size_t moving = count_below(prices, 0) - used;
    choose_least(prices, (l1 ? std::min(moving, used) : 2 * moving) + used / 3 + 100, features);

    Run run(problem, costs, point, examples, features);
    balance = run.advance(steps, balance > 0 ? balance : run.first_balance(), deadline);
    const std::size_t changes = run.write(point);
    std::vector<double> moves = point.shortfalls;
    point.survey(problem, costs);
    add_scaled(moves, -1, point.shortfalls);
    reach = 3 * norm_2(moves) / std::sqrt(static_cast<double>(moves.size()));

    work += static_cast<double>(steps + 30) * run.work_of_step() +
            20 * static_cast<double>(problem.data().x.nonzeros());

    // To factor the basis costs about a step for each member, and to change one costs many.
    const auto rank = static_cast<double>(std::ranges::count(point.on_margin, true));
    const double simplex = (rank + kStepsForAChange * static_cast<double>(changes)) *
                           std::max(run.work_of_step(), rank * rank / 4);
    if (point.is_optimal()) return {work, simplex > work};
    if (steps > 50 && simplex < work) break;
  }
  return {work};
}

}  // namespace svmip
