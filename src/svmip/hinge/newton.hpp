#pragma once

#include "svmip/base/deadline.hpp"
#include "svmip/base/interval.hpp"
#include "svmip/data/dataset.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// The linear SVM by the method of multipliers, with Newton's method inside (Yan and Li, 2020).
/// Correlated features do not slow it, but each step factors the examples that are on the margin.
class Newton {
 public:
  /// `scale` is a typical squared distance between examples.
  Newton(const Dataset& data, std::span<const double> costs, Coefficients start,
         std::vector<double> alpha, double scale);

  /// Roughly the operations of a step, with so many examples on the margin.
  static double work_of_step(const Dataset& data, std::size_t on_margin);

  /// Moves the multipliers once. False if more such moves are of no use.
  bool advance(const Deadline& deadline);

  [[nodiscard]] const Coefficients& rule() const { return rule_; }
  [[nodiscard]] const std::vector<double>& alpha() const { return alpha_; }
  [[nodiscard]] double work() const { return work_; }
  [[nodiscard]] std::size_t steps() const { return steps_; }

 private:
  enum class Side : char { Safe, OnMargin, Inside };

  [[nodiscard]] double multiplier(std::size_t i, double shortfall) const;
  [[nodiscard]] Side side_of(std::size_t i) const;
  bool measure();
  void hold_far_examples();
  bool step();
  [[nodiscard]] double line_search(const Coefficients& direction,
                                   std::span<const double> rates) const;

  const Dataset& data_;
  std::span<const double> costs_;
  Coefficients rule_;
  std::vector<double> alpha_;
  std::vector<double> shortfalls_;
  std::vector<double> measured_;  // The same, when they were last found afresh.
  double penalty_;
  double largest_penalty_;
  // Examples further than the reach from changing sides are held there, and only their pull is
  // kept.
  double reach_ = kInfinity;
  std::vector<std::size_t> near_;
  Coefficients held_pull_;
  std::size_t moves_ = 0;
  std::size_t steps_ = 0;
  double work_ = 0;
};

}  // namespace svmip
