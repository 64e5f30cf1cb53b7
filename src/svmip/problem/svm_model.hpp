#pragma once

#include "svmip/base/choices.hpp"
#include "svmip/problem/region.hpp"

namespace svmip {

/// Most examples in a model under a non-linear kernel, whose rows are dense.
inline constexpr std::size_t kMostDenseModelExamples = 5000;

/// Throws InputError, with the size, for a model above that limit.
void require_model_fits(const Problem& problem);

/// What a model holds beyond its Problem.
enum class Edits {
  None,
  Added,    ///< The user's rows and columns. The formulation's own are as svmip wrote them.
  Unknown,  ///< Its file was changed after the export.
};

/// A problem's Model, and the way between its points and rules. After the regulariser's columns
/// come b, xi_i, z_i, under budgets the binaries use_j and column_k, under points the unit and a
/// binary for each weight and each number of points, and then the user's columns.
/// Example i's row is m_i: margin + xi_i >= 1, under a capped loss only where z_i = 0.
class SvmModel {
 public:
  /// The textbook model: with indicators, unless the problem fixes M, and with no derived bound.
  explicit SvmModel(const Problem& problem) : SvmModel(problem, open_region(problem), 0.0) {}
  /// Confined to a region, which also gives each M unless a fixed one is smaller. Rows whose M is
  /// not below `largest_big_m` keep their indicators.
  SvmModel(const Problem& problem, const Region& region, double largest_big_m);
  SvmModel(const Problem& problem, const Region& region, Encoding encoding)
      : SvmModel(problem, region, encoding == Encoding::BigM ? kInfinity : 0) {}
  /// A model that was written for the problem and read back. Throws InputError if one of the
  /// formulation's columns is gone.
  SvmModel(const Problem& problem, Model model, Edits edits);

  /// The same as a file or a plug-in gets it, without the entries that solvers would drop.
  [[nodiscard]] SvmModel for_other_solvers() &&;
  /// The model on which a verdict about this one is checked: the user's problem with every entry,
  /// in a stable basis, and with no bound or M of svmip's own. A file that was edited stands for
  /// itself.
  [[nodiscard]] SvmModel as_stated(const Deadline& deadline) const;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Model take_model() && { return std::move(model_); }

  [[nodiscard]] Edits edits() const { return edits_; }
  [[nodiscard]] bool constrained() const { return edits_ != Edits::None || problem_.constrained(); }
  /// Whether the user's edit bounds b, or has it in a row.
  [[nodiscard]] bool constrains_intercept() const { return constrains_intercept_; }
  [[nodiscard]] const std::vector<ColumnId>& own_columns() const { return place_; }
  [[nodiscard]] std::vector<ColumnId> added_columns() const;
  [[nodiscard]] bool is_margin_row(RowId row) const {
    return index(row) - first_margin_ < problem_.size();
  }
  [[nodiscard]] bool has_weights() const {
    return problem_.linear() && !problem_.traits().sums_scores;
  }
  [[nodiscard]] ColumnId weight(std::size_t j) const { return place_[j]; }
  [[nodiscard]] ColumnId intercept() const { return place_[intercept_]; }
  [[nodiscard]] ColumnId slack(std::size_t i) const { return place_[intercept_ + 1 + i]; }
  [[nodiscard]] ColumnId outlier(std::size_t i) const { return place_[first_outlier_ + i]; }
  /// Those that must be 1 for a feature to have a weight.
  [[nodiscard]] std::vector<ColumnId> binaries_of(std::size_t feature) const;
  /// The values that the binaries of budgets and points have at these weights.
  [[nodiscard]] std::vector<Term> choices_at(std::span<const double> w) const;
  /// The weights that a point's unit and binaries give, under points.
  [[nodiscard]] std::vector<double> whole_weights(std::span<const double> point) const;
  /// Example i's margin, in the columns of a model that has not been read back.
  [[nodiscard]] std::vector<Term> margin_terms(std::size_t i) const;

  [[nodiscard]] Coefficients decode(std::span<const double> point) const;
  /// The cheapest point that stands for the rule. Added columns are 0.
  [[nodiscard]] std::vector<double> encode(const Coefficients& rule) const;
  /// The point from which a solver can start. Empty if there is none.
  [[nodiscard]] std::vector<double> start_from(const Incumbent& known) const;

 private:
  void declare_columns();
  void declare_margins();
  void declare_choices();
  void declare_constraints();
  void declare_budgets(ModelEditor& editor) const;
  void declare_points(ModelEditor& editor) const;
  [[nodiscard]] ColumnId use(std::size_t feature) const { return place_[first_use_ + feature]; }
  [[nodiscard]] ColumnId column_use(std::size_t k) const { return place_[first_column_use_ + k]; }
  [[nodiscard]] ColumnId has_points(std::size_t feature, int points) const;
  void confine(const Region& region, double largest_big_m);

  Problem problem_;
  Model model_;
  std::size_t intercept_ = 0;
  std::size_t first_outlier_ = 0;
  std::size_t first_use_ = 0;
  std::size_t first_column_use_ = 0;
  std::size_t unit_ = 0;
  std::size_t first_margin_ = 0;
  Edits edits_ = Edits::None;
  bool constrains_intercept_ = false;
  std::vector<ColumnId> place_;  // Where each of the formulation's columns is in the model.
};

}  // namespace svmip
