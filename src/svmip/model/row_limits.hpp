#pragma once

#include <optional>

#include "svmip/model/model.hpp"

namespace svmip {

/// Quick takes less time than reading the model did.
enum class Pace { Quick, Thorough };

/// How far a sum of columns can go in any point of a model, by its bounds and its plain rows. The
/// answers are true to their last digits, but not always tight. The model must outlive it.
class RowLimits {
 public:
  struct Limit {
    double value = kInfinity;
    std::optional<RowId> by{};  ///< The row that gives it, if one does by itself.
  };

  /// It shares out a time that is linear in the model's size among this many questions.
  RowLimits(const Model& model, std::size_t questions, Pace pace = Pace::Quick);

  /// The most that sign * terms can be while the column of `fixed` has its value. The terms are in
  /// the order of their columns, and come from the row `own`.
  [[nodiscard]] Limit most(std::span<const Term> terms, double sign, Term fixed, RowId own) const;

 private:
  class Sum;

  [[nodiscard]] double most_under(std::span<const Term> terms, double sign, Term fixed, RowId other,
                                  double other_sign) const;

  const Model& model_;
  std::vector<Interval> bounds_;
  std::vector<std::size_t> starts_;
  std::vector<RowId> rows_;  // Those of each column in turn, the shortest first.
  std::size_t allowance_;    // Terms to look at for one question.
};

}  // namespace svmip
