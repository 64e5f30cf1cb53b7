// Estimates the size of a tree by following a random sample of its parts to their ends, level by
// level. Each part stands for as many as the inverse of its chance to be there, so the estimate has
// no bias (Knuth, 1975, and Rubinstein, 2013).
#pragma once

#include <random>

#include "svmip/tree/tree.hpp"

namespace svmip {

template <TreePart Part>
class TreeSample {
 public:
  TreeSample(Expander<Part>& expander, const SolveOptions& options)
      : expander_(expander), deadline_(options.deadline), random_(options.seed) {}

  /// On one thread. Empty if the deadline allows no sample of a useful width.
  std::optional<double> seconds_to_close(const Frontier<Part>& frontier) {
    constexpr double kFirstWidth = 8;
    constexpr double kWidest = 2000;
    const Stopwatch clock;
    double sum = 0;
    double widths = 0;
    for (double width = kFirstWidth; width >= kFirstWidth && widths < kWidest;) {
      const std::optional<double> size = follow(frontier, width);
      if (!size) break;
      sum += width * *size;
      widths += width;
      width =
          std::min({4 * widths, kWidest, 0.7 * widths * deadline_.remaining() / clock.seconds()});
    }
    if (widths == 0 || expansions_ == 0) return std::nullopt;
    return sum / widths * seconds_ / expansions_;
  }

 private:
  struct Weighted {
    Part part;
    double weight;
  };

  /// Draws about `width` parts, and those with a wide gap more often, since their trees are larger.
  std::vector<Weighted> draw(std::size_t count, double width, const auto& part_at,
                             const auto& weight_at) {
    const double cutoff = expander_.cutoff();
    std::vector<double> sizes(count);
    for (std::size_t k = 0; k < count; ++k)
      sizes[k] = weight_at(k) * std::pow(std::max(cutoff - part_at(k).bound(), 0.0), 2);
    const double total = norm_1(sizes);
    std::vector<Weighted> drawn;
    double due = std::uniform_real_distribution<double>()(random_);
    for (std::size_t k = 0; k < count; ++k) {
      if (sizes[k] == 0) continue;
      const double chance =
          static_cast<double>(count) <= width ? 1 : std::min(1.0, width * sizes[k] / total);
      if ((due += chance) < 1) continue;
      due -= 1;
      drawn.push_back({part_at(k), weight_at(k) / chance});
    }
    return drawn;
  }

  /// How many parts the tree expands.
  std::optional<double> follow(const Frontier<Part>& frontier, double width) {
    std::vector<Weighted> level = draw(
        frontier.size(), width, [&](std::size_t k) -> const Part& { return frontier[k]; },
        [](std::size_t /*k*/) { return 1.0; });
    double size = 0;
    while (!level.empty()) {
      std::vector<Part> children;
      std::vector<double> weights;
      const Stopwatch clock;
      for (auto& [part, weight] : level) {
        expander_.expand(std::move(part), children);
        if (deadline_.reached()) return std::nullopt;
        weights.resize(children.size(), weight);
        size += weight;
      }
      seconds_ += clock.seconds();
      expansions_ += static_cast<double>(level.size());
      level = draw(
          children.size(), width, [&](std::size_t k) -> const Part& { return children[k]; },
          [&](std::size_t k) { return weights[k]; });
    }
    return size;
  }

  Expander<Part>& expander_;
  Deadline deadline_;
  std::mt19937_64 random_;
  double seconds_ = 0;
  double expansions_ = 0;
};

}  // namespace svmip
