#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// A linear relaxation of a convex quadratic minimisation. The objective is written as a sum of
/// squares s^2/2, and each square gives way to a column that lies above its tangents.
class Tangents {
 public:
  /// Throws InputError if the objective is not convex.
  explicit Tangents(const Model& model);

  /// The model's columns and rows keep their places.
  [[nodiscard]] const Model& relaxation() const { return relaxation_; }
  Model& relaxation() { return relaxation_; }
  [[nodiscard]] std::size_t squares() const { return squares_.size(); }

  /// Adds tangents at a point and at growing distances from it, until a square reaches `size`.
  void surround(std::span<const double> point, double size);
  /// Adds a tangent to each square that is underestimated at this point. False if none is.
  bool refine(std::span<const double> point);
  /// For a relaxation that is unbounded: adds tangents ten times farther out than the last time.
  /// False once they are as far as they go.
  bool widen();

  /// A point of the model as one of the relaxation, with the same objective.
  [[nodiscard]] std::vector<double> lift(std::span<const double> point) const;

 private:
  struct Square {
    std::vector<Term> form;
    ColumnId value;
    ColumnId cost;
    std::vector<double> touched;  // Where it has tangents.

    [[nodiscard]] double at(std::span<const double> point) const;
  };

  bool add_tangent(Square& square, double at);

  Model relaxation_;
  std::vector<Square> squares_;
  double next_distance_ = 1;
};

}  // namespace svmip
