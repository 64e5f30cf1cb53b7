#include "svmip/solvers/evidence/refinement.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A reduced cost or a multiplier this many times the worst error keeps its sign when corrected.
constexpr double kClear = 1e5;

/// The largest reduced cost whose column is not at the bound that it presses on.
double worst_error(const Model& model, const Certificate& certificate) {
  const std::vector<ReducedCost> slopes = reduced_costs(model, certificate);
  double worst = 0;
  for (std::size_t j = 0; j < slopes.size(); ++j) {
    const Column& column = model.columns()[j];
    const double end = slopes[j].value.value() > 0 ? column.lower : column.upper;
    if (std::abs(certificate.point[j].value() - end) > kNegligible)
      worst = std::max(worst, slopes[j].value.size());
  }
  return worst;
}

/// Holds each row with a clear multiplier at its side. The other multipliers are found afresh.
void hold_clear_rows(const Model& model, double clear, LinearProgram& face,
                     Certificate& certificate) {
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    Wide& multiplier = certificate.multipliers[i];
    double largest = 0;
    for (const Term& term : model.terms(row_at(i)))
      largest = std::max(largest, std::abs(term.value));
    if (multiplier.size() * largest > clear || row.lower == row.upper) {
      const double side = multiplier.value() > 0 ? row.lower : row.upper;
      face.set_sides(row_at(i), {side, side});
    } else {
      multiplier = 0;
    }
  }
}

}  // namespace

Certificate certificate_of(const LinearProgram& program) {
  return {{program.point().begin(), program.point().end()},
          {program.duals().begin(), program.duals().end()}};
}

bool refine(const Model& model, const LinearProgram& program, const Deadline& deadline,
            Certificate& certificate) {
  drop_false_multipliers(model, certificate);
  const double error = worst_error(model, certificate);
  if (!(error > 0)) return false;
  Certificate next = certificate;
  LinearProgram face(program);
  hold_clear_rows(model, kClear * error, face, next);
  const std::vector<ReducedCost> slopes = reduced_costs(model, next);
  // The rounding of the entries can tilt a flat ray, and then a second try leaves it flat.
  for (const bool flatten : {false, true}) {
    for (std::size_t j = 0; j < slopes.size(); ++j) {
      const Column& column = model.columns()[j];
      const double slope = slopes[j].value.value();
      const double end = slope > 0 ? column.lower : column.upper;
      const bool held =
          std::abs(slope) > kClear * error && std::abs(next.point[j].value() - end) <= kNegligible;
      if (held) face.set_bounds(column_at(j), {end, end});
      const bool flat = held || (flatten && std::abs(slope) <= slopes[j].rounding);
      face.set_cost(column_at(j), flat ? 0 : slope / error);
    }
    if (face.solve(deadline) != Status::Optimal) continue;
    for (std::size_t i = 0; i < next.multipliers.size(); ++i)
      next.multipliers[i] += Wide(face.duals()[i]) * error;
    next.point.assign(face.point().begin(), face.point().end());
    certificate = std::move(next);
    return true;
  }
  return false;
}

}  // namespace svmip
