#pragma once

#include <optional>

#include "svmip/base/deadline.hpp"
#include "svmip/solvers/evidence/certificate.hpp"

namespace svmip {

/// The optimality conditions of a convex minimisation with no indicators, as a complementarity
/// problem. Solving that in Wide numbers takes time in the cube of its size, but it is indifferent
/// to scaling, and it copes with a condition number that would leave Clp no digit.
class OptimalityConditions {
 public:
  /// The model must outlive this.
  explicit OptimalityConditions(const Model& model);

  [[nodiscard]] std::size_t size() const { return parts_.size() + sides_.size(); }
  /// Empty if no optimum was found.
  [[nodiscard]] std::optional<Certificate> solve(const Deadline& deadline) const;

 private:
  /// A column is its origin plus `sign` times each of its parts, which are not negative.
  struct Part {
    std::size_t column;
    double sign;
  };
  /// sign * terms >= sign * limit, for a row or else for a column's second bound.
  struct Side {
    std::optional<RowId> row;
    Term alone;
    double sign;
    double limit;
  };

  void place_column(std::size_t j, bool interacts);

  const Model& model_;
  std::vector<double> origin_;
  std::vector<Part> parts_;
  std::vector<std::size_t> first_part_;  // For each column, and one past the last.
  std::vector<Side> sides_;
};

}  // namespace svmip
