// The rows of an SvmModel for signs, budgets and the user's edit.
#include <algorithm>
#include <unordered_set>

#include "svmip/problem/constraints.hpp"
#include "svmip/problem/editor.hpp"
#include "svmip/problem/svm_model.hpp"

namespace svmip {
namespace {

void limit_features(ModelEditor& model, std::span<const ColumnId> uses, std::size_t most) {
  std::vector<Term> used;
  for (std::size_t j = 0; j < uses.size(); ++j) {
    model.add_row_if(uses[j], 0, {fmt::format("unused_{}", j + 1), 0, 0}, {{model.weight(j), 1}});
    used.push_back({uses[j], 1});
  }
  model.add_row({"max_features", -kInfinity, static_cast<double>(most)}, used);
}

void limit_columns(ModelEditor& model, std::span<const ColumnId> uses, const Problem& problem,
                   std::size_t most) {
  for (std::size_t j = 0; j < problem.data().features(); ++j) {
    model.add_row_if(uses[column_of(problem.constraints(), j)], 0,
                     {fmt::format("dropped_{}", j + 1), 0, 0}, {{model.weight(j), 1}});
  }
  std::vector<Term> used;
  for (const ColumnId use : uses) used.push_back({use, 1});
  model.add_row({"max_columns", -kInfinity, static_cast<double>(most)}, used);
}

void limit_outliers(ModelEditor& model, std::size_t most) {
  std::vector<Term> given_up;
  for (const ExampleId id : model.examples()) given_up.push_back({model.outlier(id), 1});
  model.add_row({"max_outliers", -kInfinity, static_cast<double>(most)}, given_up);
}

template <typename Items>
void require_distinct_names(const Items& items) {
  std::unordered_set<std::string_view> seen;
  for (const auto& item : items) {
    if (!seen.insert(item.name).second)
      throw InputError("the model already has a '{}'; choose another name", item.name);
  }
}

}  // namespace

void SvmModel::declare_constraints() {
  const Constraints& constraints = problem_.constraints();
  ModelEditor editor(*this, model_);
  for (const auto& [feature, sign] : constraints.signs) {
    editor.narrow(editor.weight(feature),
                  sign == Sign::NonNegative ? Interval{.lower = 0} : Interval{.upper = 0});
  }
  for (const auto& [feature, sign, other] : constraints.level_signs) {
    editor.add_row(
        {fmt::format("sign_{}_{}", feature + 1, other + 1), 0},
        {{editor.weight(feature), factor_of(sign)}, {editor.weight(other), -factor_of(sign)}});
  }
  if (problem_.options().max_features)
    limit_features(editor, std::span(place_).first(first_column_use_).subspan(first_use_),
                   *problem_.options().max_features);
  if (problem_.options().max_columns)
    limit_columns(editor, std::span(place_).subspan(first_column_use_), problem_,
                  *problem_.options().max_columns);
  if (problem_.options().max_outliers && problem_.loss().is_capped())
    limit_outliers(editor, *problem_.options().max_outliers);
  if (!problem_.options().edit) return;

  edits_ = Edits::Added;
  const Column free_intercept = model_.column(intercept());
  problem_.options().edit(editor);
  require_distinct_names(model_.columns());
  require_distinct_names(model_.rows());
  constrains_intercept_ = model_.column(intercept()) != free_intercept;
  for (std::size_t i = first_margin_ + problem_.size(); i < model_.rows().size(); ++i)
    constrains_intercept_ |=
        std::ranges::count(model_.terms(row_at(i)), intercept(), &Term::column) > 0;
}

}  // namespace svmip
