#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

inline bool is_free(const Column& column) {
  return !column.is_integer() && column.lower == -kInfinity && column.upper == kInfinity;
}

/// A linear model with each free continuous column as the difference of two non-negative ones.
/// Cbc 2.10.8 can prune the optimum when a free column is not basic at the root.
class SplitModel {
 public:
  /// The negative parts are new last columns.
  explicit SplitModel(const Model& model);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] std::vector<double> split(std::span<const double> point) const;
  [[nodiscard]] std::vector<double> merge(std::span<const double> point) const;

 private:
  Model model_;
  std::vector<std::size_t> free_;
};

}  // namespace svmip
