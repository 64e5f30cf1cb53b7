#pragma once

#include "svmip/hinge/kink_problem.hpp"

namespace svmip {

/// The examples near the margin, which get a kink each. Those far outside it are left out, and
/// those far inside share one kink (Portnoy and Koenker, 1997). That is nowhere above the whole
/// hinge loss, and equal to it for as long as no held example changes sides.
class WorkingSet {
 public:
  /// Row i of `rows` times a point is example i's margin. It must outlive this set.
  explicit WorkingSet(const Matrix& rows) : rows_(&rows) {}

  void choose_all(std::span<const double> costs);
  /// Chooses about `size` examples, by their margins at a point.
  void choose_near(std::span<const double> costs, std::span<const double> point, std::size_t size);
  /// Finds the margins at a new point, and returns how many held examples have changed sides.
  std::size_t measure(std::span<const double> point);
  /// Takes those in.
  void admit();
  /// The whole hinge loss at the point last chosen by or measured.
  [[nodiscard]] double loss() const { return loss_; }

  /// These must be the problem's first kinks.
  void add_kinks(KinkProblem& kinks) const;
  /// A multiplier for each example, from those of the kinks.
  [[nodiscard]] std::vector<double> multipliers(std::span<const double> of_kinks) const;

 private:
  enum class Place : char { Outside, Working, Inside };

  const Matrix* rows_;
  std::span<const double> costs_;
  std::vector<Place> places_;
  std::vector<double> shortfalls_;
  std::vector<std::size_t> working_;
  std::vector<std::size_t> crossed_;
  std::vector<double> inside_sum_;  // Of cost times row.
  double inside_cost_ = 0;
  std::size_t inside_ = 0;
  double loss_ = 0;
};

}  // namespace svmip
