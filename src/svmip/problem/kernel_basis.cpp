#include "svmip/problem/kernel_basis.hpp"

#include <algorithm>
#include <numeric>

namespace svmip {
namespace {

Wide wide_kernel(const Kernel& kernel, SparseRow a, SparseRow b) {
  const bool rbf = kernel.type == KernelType::Rbf;
  Wide sum;
  for_each_pair(a, b, [&](Wide u, Wide v) { sum += rbf ? (u - v) * (u - v) : u * v; });
  if (rbf) return (sum * -kernel.gamma).exponential();
  Wide power = 1;
  Wide base = sum * kernel.gamma + kernel.coef0;
  for (int left = kernel.degree; left > 0; left /= 2) {
    if (left % 2 == 1) power *= base;
    base *= base;
  }
  return power;
}

}  // namespace

std::optional<KernelBasis> KernelBasis::of(const FeatureSpace& space, double resolution,
                                           const Deadline& deadline, std::size_t highest_rank) {
  const Kernel& kernel = space.kernel;
  if (kernel.type == KernelType::Polynomial && kernel.coef0 < 0) return std::nullopt;
  const SparseMatrix& x = space.data->x;
  KernelBasis basis;
  basis.rows_.resize(x.rows());
  std::vector<Wide> rest;  // Each example's squared distance from the span.
  for (std::size_t i = 0; i < x.rows(); ++i)
    rest.push_back(wide_kernel(kernel, x.row(i), x.row(i)));
  const auto share = [&](std::size_t i) {
    return space.diagonal(i) > 0 ? rest[i].value() / space.diagonal(i) : 0;
  };
  std::vector<std::size_t> others(x.rows());
  std::iota(others.begin(), others.end(), 0);
  while (!others.empty()) {
    if (deadline.reached()) return std::nullopt;
    const std::size_t pivot = std::ranges::max(others, {}, share);
    if (share(pivot) <= resolution) {
      basis.error_ = std::sqrt(std::abs(share(pivot)));
      break;
    }
    if (basis.pivots_.size() == highest_rank) return std::nullopt;
    std::erase(others, pivot);
    std::vector<Wide>& known = basis.rows_[pivot];
    const Wide length = rest[pivot].square_root();
    for (const std::size_t i : others) {
      Wide product = wide_kernel(kernel, x.row(i), x.row(pivot));
      for (std::size_t k = 0; k < known.size(); ++k) product -= known[k] * basis.rows_[i][k];
      const Wide& coordinate = basis.rows_[i].emplace_back(product / length);
      rest[i] -= coordinate * coordinate;
    }
    known.push_back(length);
    basis.pivots_.push_back(pivot);
  }
  return basis;
}

std::vector<Wide> KernelBasis::expand(std::vector<Wide> coordinates) const {
  coordinates.resize(pivots_.size());
  for (std::size_t k = pivots_.size(); k-- > 0;) {
    const std::vector<Wide>& row = rows_[pivots_[k]];
    coordinates[k] = coordinates[k] / row[k];
    for (std::size_t l = 0; l < k; ++l) coordinates[l] -= coordinates[k] * row[l];
  }
  return coordinates;
}

std::vector<double> KernelBasis::alpha_at(std::vector<Wide> coordinates,
                                          std::span<const double> labels) const {
  std::vector<double> alpha(labels.size());
  const std::vector<Wide> factors = expand(std::move(coordinates));
  for (std::size_t k = 0; k < pivots_.size(); ++k)
    alpha[pivots_[k]] = labels[pivots_[k]] * factors[k].value() + 0.0;
  return alpha;
}

std::vector<Wide> KernelBasis::interpolate(std::vector<Wide> values) const {
  for (std::size_t k = 0; k < pivots_.size(); ++k) {
    const std::vector<Wide>& row = rows_[pivots_[k]];
    for (std::size_t l = 0; l < k; ++l) values[k] -= values[l] * row[l];
    values[k] = values[k] / row[k];
  }
  return values;
}

}  // namespace svmip
