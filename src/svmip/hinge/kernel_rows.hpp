#pragma once

#include <optional>

#include "svmip/problem/feature_space.hpp"

namespace svmip {

/// The kernel among some of the examples, by their places in that list. A row is computed when it
/// is asked for, and kept within the space's memory.
class KernelRows {
 public:
  KernelRows(const FeatureSpace& space, std::vector<std::size_t> examples);

  [[nodiscard]] const std::vector<std::size_t>& examples() const { return examples_; }
  /// It stays valid through the next call.
  std::span<const double> row(std::size_t place);
  /// Says that a row may well not be needed again, so that it is the first to make room.
  void release(std::size_t place) { released_[place] = true; }
  /// Keeps only the examples at these places, which ascend.
  void keep(std::span<const std::size_t> places);
  [[nodiscard]] double work() const { return work_; }

 private:
  std::vector<double> spare_row();

  const FeatureSpace& space_;
  std::vector<std::size_t> examples_;
  std::optional<KernelPanel> panel_;
  std::vector<std::vector<double>> rows_;  // By place, and empty unless held.
  std::vector<std::size_t> last_use_;
  std::vector<bool> released_;
  std::vector<std::size_t> held_;
  std::size_t uses_ = 0;
  double work_ = 0;
};

/// Keeps the entries at these places, which ascend.
template <typename T>
void keep_places(std::vector<T>& values, std::span<const std::size_t> places) {
  std::vector<T> kept(places.size());
  for (std::size_t k = 0; k < places.size(); ++k) kept[k] = std::move(values[places[k]]);
  values = std::move(kept);
}

}  // namespace svmip
