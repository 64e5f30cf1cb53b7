#include "svmip/data/kernel_panel.hpp"

#include <bit>
#include <numbers>
#include <numeric>
#include <tuple>

#include "svmip/base/instruction_set.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/base/parallel.hpp"

namespace svmip {
namespace {

/// As many sums as the vector registers hold, and as many rows as pass a tile while it is in cache.
constexpr std::size_t kTileWidth = 32;
constexpr std::size_t kRowsTogether = 32;
/// A thread pays for its start after this many operations.
constexpr double kWorkOfAThread = 3e6;

using Tile = std::array<double, kTileWidth>;

std::size_t tiles_for(std::size_t members) { return (members + kTileWidth - 1) / kTileWidth; }

/// exp(factor * v) for each value, where that is at most 1. It is right to two units in the last
/// place, and 0 below 1e-307. The standard library has no such function on vectors.
void exponentiate(double factor, Tile& values) {
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves a whole number in the low bits.
  constexpr double kLog2High = 0x1.62e42feep-1;
  constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
  constexpr std::array<double, 14> kTaylor = [] {
    std::array<double, 14> terms{1};
    for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / static_cast<double>(k);
    return terms;
  }();
  for (double& value : values) value = factor * value > -709 ? factor * value : -709;
#pragma omp simd
  for (std::size_t k = 0; k < kTileWidth; ++k) {
    const double rounded = values[k] * std::numbers::log2e + kRounder;
    const double power = rounded - kRounder;
    const double rest = (values[k] - power * kLog2High) - power * kLog2Low;
    const double square = rest * rest;
    double even = kTaylor[12];
    double odd = kTaylor[13];
#pragma GCC unroll 5
    for (std::size_t degree = 10; degree > 0; degree -= 2) {
      even = even * square + kTaylor[degree];
      odd = odd * square + kTaylor[degree + 1];
    }
    values[k] = (1 + (rest + square * (even + rest * odd))) *
                std::bit_cast<double>((std::bit_cast<std::uint64_t>(rounded) + 1023) << 52U);
  }
}

/// From squared distances under RBF, and otherwise from products.
void apply_kernel(const Kernel& kernel, Tile& values) {
  if (kernel.type == KernelType::Rbf) exponentiate(-kernel.gamma, values);
  if (kernel.type != KernelType::Polynomial) return;
  Tile powers = values;
  for (double& power : powers) power = kernel.gamma * power + kernel.coef0;
  values.fill(1);
  for (int degree = kernel.degree; degree > 0; degree /= 2) {
    for (std::size_t k = 0; k < kTileWidth && degree % 2 == 1; ++k) values[k] *= powers[k];
    for (double& power : powers) power *= power;
  }
}

template <bool kDistance>
Tile dense_sums(std::span<const double> x, std::span<const double> tile) {
  std::array<Four, kTileWidth / 4> sums{};
  for (std::size_t j = 0; j < x.size(); ++j) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < sums.size(); ++k) {
      const Four theirs = four_at(&tile[j * kTileWidth + 4 * k]);
      sums[k] += kDistance ? (theirs - x[j]) * (theirs - x[j]) : theirs * x[j];
    }
  }
  return std::bit_cast<Tile>(sums);
}

}  // namespace

KernelPanel::KernelPanel(const Kernel& kernel, std::span<const SparseRow> members,
                         std::size_t features, unsigned threads)
    : kernel_(kernel),
      members_(members.begin(), members.end()),
      features_(features),
      threads_(threads) {
  std::size_t nonzeros = 0;
  for (const SparseRow& member : members) nonzeros += member.size();
  if (5 * nonzeros > members.size() * features) {
    work_of_value_ += static_cast<double>(features);
    tiles_ = Matrix(tiles_for(members.size()), features * kTileWidth);
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (std::size_t k = 0; k < members[i].size(); ++k)
        tiles_(i / kTileWidth, members[i].features[k] * kTileWidth + i % kTileWidth) =
            members[i].values[k];
    }
    return;
  }
  std::vector<std::tuple<std::uint32_t, std::uint32_t, double>> entries;
  entries.reserve(nonzeros);
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    squares_.push_back(dot(members[i].values, members[i].values));
    for (std::size_t k = 0; k < members[i].size(); ++k)
      entries.emplace_back(members[i].features[k], i, members[i].values[k]);
  }
  std::ranges::sort(entries);
  for (std::size_t k = 0; k < entries.size(); ++k) {
    const auto [feature, member, value] = entries[k];
    holders_.push(member, value);
    if (k + 1 < entries.size() && std::get<0>(entries[k + 1]) == feature) continue;
    holders_.end_row();
    used_.push_back(feature);
  }
}

std::vector<double> KernelPanel::sparse_sums(SparseRow x) const {
  std::vector<double> sums(tiles_for(members_.size()) * kTileWidth);
  auto at = used_.begin();
  for (std::size_t k = 0; k < x.size(); ++k) {
    at = std::lower_bound(at, used_.end(), x.features[k]);
    if (at != used_.end() && *at == x.features[k])
      holders_.row(static_cast<std::size_t>(at - used_.begin())).add_to(sums, x.values[k]);
  }
  if (kernel_.type != KernelType::Rbf) return sums;
  const double own = dot(x.values, x.values);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    double& distance = sums[i] = own + squares_[i] - 2 * sums[i];
    if (distance > own / 8) continue;
    distance = 0;  // That sum has cancelled.
    for_each_pair(x, members_[i], [&](double a, double b) { distance += (a - b) * (a - b); });
  }
  return sums;
}

/// Calls take(row, first member, values) for these tiles, in order for each row.
template <typename Visit>
void KernelPanel::visit(std::span<const SparseRow> rows, std::size_t first, std::size_t last,
                        const Visit& take) const {
  const auto finish = [&](std::size_t row, std::size_t tile, Tile values) {
    apply_kernel(kernel_, values);
    const std::size_t start = tile * kTileWidth;
    take(row, start, std::span(values).first(std::min(kTileWidth, members_.size() - start)));
  };
  if (tiles_.rows() == 0) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::vector<double> sums = sparse_sums(rows[i]);
      on_wide_vectors([&] {
        Tile values;
        for (std::size_t tile = first; tile < last; ++tile) {
          std::copy_n(&sums[tile * kTileWidth], kTileWidth, values.begin());
          finish(i, tile, values);
        }
      });
    }
    return;
  }
  Matrix dense(rows.size(), features_);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].add_to(dense.row(i), 1);
  on_wide_vectors([&] {
    for (std::size_t tile = first; tile < last; ++tile) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        finish(i, tile,
               kernel_.type == KernelType::Rbf ? dense_sums<true>(dense.row(i), tiles_.row(tile))
                                               : dense_sums<false>(dense.row(i), tiles_.row(tile)));
      }
    }
  });
}

unsigned KernelPanel::threads_for(std::size_t rows) const {
  const double work = work_of_value_ * static_cast<double>(rows * members_.size());
  return static_cast<unsigned>(
      std::clamp(work / kWorkOfAThread, 1.0, std::max(1.0, 1.0 * threads_)));
}

void KernelPanel::fill(SparseRow x, std::span<double> values) const {
  const std::size_t tiles = tiles_for(members_.size());
  const unsigned threads = tiles_.rows() > 0 ? threads_for(1) : 1;
  on_threads(threads, [&](unsigned thread) {
    visit({&x, 1}, tiles * thread / threads, tiles * (thread + 1) / threads,
          [&](std::size_t /*row*/, std::size_t start, std::span<const double> tile) {
            std::ranges::copy(tile, &values[start]);
          });
  });
}

std::vector<double> KernelPanel::sums(std::span<const SparseRow> rows,
                                      std::span<const double> factors, Terms terms) const {
  std::vector<double> totals(rows.size());
  const std::size_t groups = (rows.size() + kRowsTogether - 1) / kRowsTogether;
  for_each_index(members_.empty() ? 0 : groups, threads_for(rows.size()), [&](std::size_t group) {
    const std::size_t first = group * kRowsTogether;
    const std::size_t count = std::min(kRowsTogether, rows.size() - first);
    std::array<Tile, kRowsTogether> lanes{};
    visit(rows.subspan(first, count), 0, tiles_for(members_.size()),
          [&](std::size_t row, std::size_t start, std::span<double> tile) {
            for (std::size_t k = 0; k < tile.size() && terms == Terms::Sizes; ++k)
              tile[k] = std::copysign(tile[k], factors[start + k]);
#pragma omp simd
            for (std::size_t k = 0; k < tile.size(); ++k)
              lanes[row][k] += factors[start + k] * tile[k];
          });
    for (std::size_t row = 0; row < count; ++row)
      totals[first + row] = std::accumulate(lanes[row].begin(), lanes[row].end(), 0.0);
  });
  return totals;
}

}  // namespace svmip
