// The subsets of features or columns that a budget allows.
#pragma once

#include "svmip/data/moments.hpp"
#include "svmip/problem/problem.hpp"

namespace svmip {

/// What a subset takes or leaves as one: a feature, or a whole column if only columns are counted.
enum class UnitId : std::size_t {};
using Units = std::vector<UnitId>;

/// A problem on some of its features alone, with no budget.
struct Restriction {
  Problem problem;
  std::vector<std::size_t> features;  ///< In ascending order.

  /// A rule of the whole problem without its other weights, and the way back.
  [[nodiscard]] Coefficients narrow(const Coefficients& rule) const;
  [[nodiscard]] Coefficients widen(const Coefficients& rule, const Problem& whole) const;
};

/// The subsets of a problem with a budget. Threads share it.
class Subsets {
 public:
  explicit Subsets(Problem problem);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] std::size_t units() const { return starts_.size() - 1; }
  /// No subset within the budgets has more units.
  [[nodiscard]] std::size_t most_units() const { return most_units_; }

  [[nodiscard]] std::vector<std::size_t> features_of(Units units) const;
  [[nodiscard]] bool fits(const Units& units) const;
  [[nodiscard]] Restriction restrict_to(const Units& units) const;

  /// Puts first the units that move the rule's decision value most.
  void sort_by_effect(const Coefficients& rule, Units& units) const;
  /// Where no budget counts them all, it puts first those that can keep another out.
  void put_contested_first(Units& units) const;
  /// All the units. Those that the rule uses come first, and then those that go most with its
  /// missed margins.
  [[nodiscard]] Units by_promise(const Coefficients& rule) const;

 private:
  void sort_by(std::span<const double> scores, Units& units) const;

  Problem problem_;
  std::vector<std::size_t> starts_;  // The first feature of each unit, and then their number.
  std::size_t most_units_ = 0;
  ColumnMoments moments_;
};

/// No rule within the budgets uses more.
std::size_t most_features(const Problem& problem);

/// The costs of a problem, with each class scaled to half of their sum.
std::vector<double> balanced_costs(const Problem& problem);

}  // namespace svmip
