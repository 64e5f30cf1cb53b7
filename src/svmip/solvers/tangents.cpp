#include "svmip/solvers/tangents.hpp"

#include <algorithm>

#include "svmip/base/error.hpp"
#include "svmip/model/squares.hpp"

namespace svmip {
namespace {

/// A tangent this near another gains 2e-10, less than Clp's tolerance.
constexpr double kNearest = 2e-5;
/// The first tangents around a point, which leave an error of 1e-8 there.
constexpr double kFirstStep = 3e-4;
/// The square of a value farther out than this is near what Clp takes for infinity.
constexpr double kFarthest = 1e9;

}  // namespace

double Tangents::Square::at(std::span<const double> point) const {
  double sum = 0;
  for (const Term& term : form) sum += term.value * point[index(term.column)];
  return sum;
}

Tangents::Tangents(const Model& model) : relaxation_(model) {
  Squares squares = sum_of_squares(model);
  if (!squares.convex()) {
    throw InputError(
        "the objective is not convex (see column '{}'), so Clp and Cbc cannot prove an optimum; "
        "use `solver` scip",
        model.column(squares.witness).name);
  }
  relaxation_.set_quadratic({});
  for (std::vector<Term>& form : squares.forms) {
    const ColumnId value = relaxation_.add_column({"square_root", -kInfinity});
    const ColumnId cost = relaxation_.add_column({.name = "square", .cost = 1});
    std::vector<Term> definition = form;
    definition.push_back({value, -1});
    relaxation_.add_row({"square_root", 0, 0}, definition);
    squares_.push_back({std::move(form), value, cost, {0}});
  }
}

bool Tangents::add_tangent(Square& square, double at) {
  if (std::ranges::any_of(square.touched,
                          [&](double old) { return std::abs(old - at) < kNearest; }))
    return false;
  square.touched.push_back(at);
  relaxation_.add_row({"tangent", -at * at / 2},
                      std::array{Term{square.value, -at}, Term{square.cost, 1}});
  return true;
}

void Tangents::surround(std::span<const double> point, double size) {
  const double widest = std::sqrt(2 * std::abs(size));
  for (Square& square : squares_) {
    const double centre = square.at(point);
    add_tangent(square, centre);
    for (const double step : {kFirstStep, widest / 64, widest / 16, widest / 4, widest}) {
      add_tangent(square, centre - step);
      add_tangent(square, centre + step);
    }
  }
}

bool Tangents::refine(std::span<const double> point) {
  bool added = false;
  for (Square& square : squares_)
    added |= add_tangent(square, std::clamp(square.at(point), -kFarthest, kFarthest));
  return added;
}

bool Tangents::widen() {
  if (squares_.empty() || next_distance_ > kFarthest) return false;
  for (Square& square : squares_) {
    add_tangent(square, next_distance_);
    add_tangent(square, -next_distance_);
  }
  next_distance_ *= 10;
  return true;
}

std::vector<double> Tangents::lift(std::span<const double> point) const {
  std::vector<double> lifted(point.begin(), point.end());
  for (const Square& square : squares_) {
    const double value = square.at(point);
    lifted.insert(lifted.end(), {value, value * value / 2});
  }
  return lifted;
}

}  // namespace svmip
