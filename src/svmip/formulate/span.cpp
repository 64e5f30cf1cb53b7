#include "svmip/formulate/span.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

std::vector<double> times(const SparseMatrix& x, std::span<const double> w) {
  std::vector<double> f(x.rows());
  for (std::size_t i = 0; i < f.size(); ++i) f[i] = x.row(i).dot(w);
  return f;
}

}  // namespace

// Conjugate gradients on the normal equations: started at 0, every iterate is a sum of rows.
std::vector<double> project_on_span(const SparseMatrix& x, const std::vector<double>& w) {
  std::vector<double> residual = times(x, w);
  const double tolerance = kLongSumRounding * norm_inf(residual);
  std::vector<double> shortest(w.size());
  std::vector<double> direction(w.size());
  double previous = 1;
  for (std::size_t step = 0; step < 20 + 4 * std::min(x.rows(), x.columns()); ++step) {
    if (norm_inf(residual) <= tolerance)
      return dot(shortest, shortest) < (1 - kNegligible) * dot(w, w) ? shortest : w;
    std::vector<double> gradient(w.size());
    for (std::size_t i = 0; i < x.rows(); ++i) x.row(i).add_to(gradient, residual[i]);
    const double size = dot(gradient, gradient);
    add_scaled(gradient, size / previous, direction);
    direction = std::move(gradient);
    previous = size;
    const std::vector<double> change = times(x, direction);
    const double curvature = dot(change, change);
    if (!(curvature > 0)) break;
    add_scaled(shortest, size / curvature, direction);
    add_scaled(residual, -size / curvature, change);
  }
  return w;
}

}  // namespace svmip
