#include "svmip/hinge/gsvm1_cuts.hpp"

#include <algorithm>

namespace svmip {

Gsvm1Cuts::Gsvm1Cuts(const RuleSpace& space)
    : space_(space),
      dual_(space.rank(), no_hessian_),
      solver_(space.rank()),
      v_(space.rank()),
      cut_(space.dimension()) {
  // The generators have orthonormal columns, so a unit target needs |alpha|_1 <= sqrt(n).
  const Matrix& generators = space.generators();
  const double penalty = 2 * std::sqrt(static_cast<double>(generators.rows()));
  for (std::size_t i = 0; i < generators.rows(); ++i) {
    dual_.add_kink(generators.row(i), -1, -1, penalty);
    dual_.add_kink(generators.row(i), 1, -1, penalty);
  }
}

double Gsvm1Cuts::measure(std::span<const double> point) {
  const std::vector<double> previous = dual_.linear();
  const std::vector<double> target = space_.to_generators().times(point);
  length_ = norm_2(target);
  std::ranges::fill(cut_, 0.0);
  cut_.back() = 1;
  if (length_ == 0) return 0;
  dual_.add_linear(previous, -1, 0);
  dual_.add_linear(target, -1 / length_, 0);
  solver_.solve(dual_, v_);
  solver_.snap(dual_, v_);
  // Scaling v to be feasible makes the cut valid whatever the solver did.
  const double scale = 1 / std::max(1.0, norm_inf(space_.generators().times(v_)));
  for (std::size_t k = 0; k < v_.size(); ++k)
    add_scaled(cut_, -scale * v_[k], space_.to_generators().row(k));
  return scale * dot(v_, target);
}

std::vector<double> Gsvm1Cuts::alpha() const {
  std::vector<double> alpha(space_.generators().rows());
  for (std::size_t i = 0; i < alpha.size() && length_ > 0; ++i) {
    alpha[i] = space_.problem().space().sign_of(i) * length_ *
               (solver_.multipliers()[2 * i] - solver_.multipliers()[2 * i + 1]);
  }
  return alpha;
}

}  // namespace svmip
