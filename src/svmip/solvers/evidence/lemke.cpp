#include "svmip/solvers/evidence/lemke.hpp"

#include <numeric>
#include <utility>

#include "svmip/base/hash.hpp"

namespace svmip {
namespace {

/// A difference this small beside its terms is what rounding leaves of 0.
constexpr double kCancelled = 1e-27;
/// The disturbance of q, once it is scaled. It lies between that rounding and a double's.
constexpr double kDisturbance = 1e-21;

}  // namespace

/// Scales row and column i by one power of two, so that the entries and q are near 1 on the whole.
/// Returns the factors that undo this for a solution.
std::vector<double> Complementarity::equilibrate() {
  constexpr int kPasses = 8;
  constexpr double kWidestRange = 60;  // In bits. What lies further below has no say.
  std::vector<std::vector<std::pair<std::size_t, double>>> exponents(size_ + 1);
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j <= size_; ++j) {
      if (m(i, j).size() > 0) exponents[i].emplace_back(j, std::ilogb(m(i, j).value()));
    }
    if (q(i).size() > 0) exponents[size_].emplace_back(i, std::ilogb(q(i).value()));
  }
  std::vector<double> shifts(size_ + 1);
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::size_t i = 0; i <= size_; ++i) {
      double largest = -kInfinity;
      for (const auto& [j, exponent] : exponents[i])
        largest = std::max(largest, exponent + shifts[j]);
      double sum = 0;
      double count = 0;
      for (const auto& [j, exponent] : exponents[i]) {
        if (exponent + shifts[j] < largest - kWidestRange) continue;
        sum += exponent + shifts[j] + shifts[i];
        count += j == i ? 2 : 1;
      }
      if (count > 0) shifts[i] -= sum / count;
    }
  }
  std::vector<double> factors;
  factors.reserve(shifts.size());
  for (const double shift : shifts) factors.push_back(std::exp2(std::round(shift)));
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j <= size_; ++j) {
      if (m(i, j).size() > 0) m(i, j) *= factors[i] * factors[j];
    }
  }
  for (std::size_t i = 0; i < size_; ++i) factors[i] /= factors[size_];
  return factors;
}

/// The basic variable that reaches 0 first as the one of this column grows.
std::optional<std::size_t> Complementarity::blocking_row(std::size_t column) {
  double largest = 0;
  for (std::size_t i = 0; i < size_; ++i) largest = std::max(largest, m(i, column).size());
  std::optional<std::size_t> first;
  Wide least;
  for (std::size_t i = 0; i < size_; ++i) {
    if (m(i, column).value() >= -kCancelled * largest) continue;
    const Wide step = disturbed(i) / -m(i, column);
    if (first && !(step < least)) continue;
    first = i;
    least = step;
  }
  return first;
}

void Complementarity::pivot(std::size_t row, std::size_t column) {
  const Wide factor = Wide(-1) / std::exchange(m(row, column), -1);
  std::vector<std::size_t> used;
  for (std::size_t j = 0; j < size_ + kExtra; ++j) {
    if (m(row, j).size() == 0) continue;
    m(row, j) *= factor;
    used.push_back(j);
  }
  for (std::size_t i = 0; i < size_; ++i) {
    if (i == row || m(i, column).size() == 0) continue;
    const Wide share = std::exchange(m(i, column), 0);
    for (const std::size_t j : used) {
      const Wide sum = m(i, j) + share * m(row, j);
      m(i, j) = sum.size() > kCancelled * m(i, j).size() ? sum : 0;
    }
  }
}

std::optional<std::vector<Wide>> Complementarity::solve(const Deadline& deadline) && {
  const std::vector<double> factors = equilibrate();
  // Variable i is w_i, variable size + i is z_i, and the last is the artificial one.
  const std::size_t artificial = 2 * size_;
  std::vector<std::size_t> basic(size_);
  std::iota(basic.begin(), basic.end(), 0);
  std::vector<std::size_t> column_of(artificial + 1, size_ + 2);
  std::optional<std::size_t> row;
  for (std::size_t i = 0; i < size_; ++i) {
    column_of[size_ + i] = i;
    const double share = std::ldexp(static_cast<double>(mix(mix(1, i), i) >> 11U), -53);
    disturbed(i) = q(i) + kDisturbance * (1 + share) * (1 + q(i).size());
    m(i, size_ + 2) = 1;
    if (disturbed(i) < (row ? disturbed(*row) : 0)) row = i;
  }
  for (std::size_t entering = artificial, steps = 0; row; ++steps) {
    if (steps > 20 * size_ || deadline.reached()) return std::nullopt;
    pivot(*row, column_of[entering]);
    const std::size_t leaving = std::exchange(basic[*row], entering);
    column_of[leaving] = column_of[entering];
    if (leaving == artificial) break;
    entering = (leaving + size_) % artificial;
    row = blocking_row(column_of[entering]);
    if (!row) return std::nullopt;
  }
  std::vector<Wide> z(size_);
  for (std::size_t i = 0; i < size_; ++i) {
    if (basic[i] >= size_ && q(i).value() > 0)
      z[basic[i] - size_] = q(i) * factors[basic[i] - size_];
  }
  return z;
}

}  // namespace svmip
