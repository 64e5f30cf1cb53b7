#pragma once

#include "svmip/base/choices.hpp"
#include "svmip/formulate/region.hpp"

namespace svmip {

inline constexpr std::array<Named<Encoding>, 2> kEncodingNames{
    {{"bigm", Encoding::BigM}, {"indicator", Encoding::Indicator}}};

/// Most examples in a model under a non-linear kernel, whose rows are dense.
inline constexpr std::size_t kMostDenseModelExamples = 5000;

/// Throws InputError, with the size, for a model above that limit.
void require_model_fits(const Problem& problem);

/// A problem's Model, and the way between its points and rules. After the regulariser's columns
/// come b, xi_i and z_i. Example i's row is m_i: margin + xi_i >= 1, under the ramp loss only where
/// z_i = 0.
class SvmModel {
 public:
  /// The textbook model: with indicators under the ramp loss, unless the problem fixes M.
  explicit SvmModel(const Problem& problem);
  /// A ramp-loss model confined to a region, which also gives each M unless a fixed one is smaller.
  SvmModel(const Problem& problem, const Region& region, Encoding encoding);
  /// A model that was written for the problem and read back, perhaps edited. Throws InputError if
  /// one of the formulation's columns is gone.
  SvmModel(const Problem& problem, Model model);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Model take_model() && { return std::move(model_); }

  [[nodiscard]] const std::vector<ColumnId>& own_columns() const { return place_; }
  [[nodiscard]] bool has_weights() const {
    return problem_.linear() && !problem_.traits().sums_scores;
  }
  [[nodiscard]] ColumnId weight(std::size_t j) const { return place_[j]; }
  [[nodiscard]] ColumnId intercept() const { return place_[intercept_]; }
  [[nodiscard]] ColumnId slack(std::size_t i) const { return place_[intercept_ + 1 + i]; }
  [[nodiscard]] ColumnId outlier(std::size_t i) const { return place_[first_outlier_ + i]; }
  /// Example i's margin, in the columns of a model that has not been read back.
  [[nodiscard]] std::vector<Term> margin_terms(std::size_t i) const;

  [[nodiscard]] Coefficients decode(std::span<const double> point) const;
  /// The cheapest point that stands for the rule.
  [[nodiscard]] std::vector<double> encode(const Coefficients& rule) const;

 private:
  void declare_columns();
  void declare_margins();

  Problem problem_;
  Model model_;
  std::size_t intercept_ = 0;
  std::size_t first_outlier_ = 0;
  std::vector<ColumnId> place_;  // Where each of the formulation's columns is in the model.
};

}  // namespace svmip
