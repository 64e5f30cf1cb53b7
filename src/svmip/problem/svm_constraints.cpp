// The columns and rows of an SvmModel for signs, budgets, points and the user's edit.
#include <algorithm>
#include <unordered_set>

#include "svmip/problem/constraints.hpp"
#include "svmip/problem/editor.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/rule/points.hpp"

namespace svmip {
namespace {

/// Binaries by the column that they belong to.
using ByColumn = std::map<std::size_t, std::vector<Term>>;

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

void SvmModel::declare_choices() {
  const Options& options = problem_.options();
  const std::size_t features = problem_.data().features();
  const auto add_binary = [&](std::string name) {
    model_.add_column({std::move(name), 0, 1, 0, Domain::Integer});
  };
  first_use_ = model_.columns().size();
  for (std::size_t j = 0; counts_features(options) && j < features; ++j)
    add_binary(fmt::format("use_{}", j + 1));
  first_column_use_ = model_.columns().size();
  for (std::size_t k = 0;
       counts_columns(options) && k <= column_of(problem_.constraints(), features - 1); ++k)
    add_binary(fmt::format("column_{}", k + 1));
  unit_ = model_.columns().size();
  if (!options.points) return;
  model_.add_column({"unit"});
  const auto most = static_cast<int>(*options.points);
  for (std::size_t j = 0; j < features; ++j) {
    for (int points = -most; points <= most; ++points)
      add_binary(fmt::format("points_{}_{}{}", j + 1, points < 0 ? "m" : "", std::abs(points)));
  }
}

ColumnId SvmModel::has_points(std::size_t feature, int points) const {
  const std::size_t most = problem_.options().points.value_or(0);
  return place_[unit_ + 1 + feature * (2 * most + 1) +
                static_cast<std::size_t>(points + static_cast<int>(most))];
}

std::vector<ColumnId> SvmModel::binaries_of(std::size_t feature) const {
  std::vector<ColumnId> binaries;
  if (counts_features(problem_.options())) binaries.push_back(use(feature));
  if (counts_columns(problem_.options()))
    binaries.push_back(column_use(column_of(problem_.constraints(), feature)));
  return binaries;
}

std::vector<Term> SvmModel::choices_at(std::span<const double> w) const {
  const Constraints& constraints = problem_.constraints();
  const std::optional<std::size_t> most = problem_.options().points;
  std::map<ColumnId, double> values;
  for (std::size_t k = first_use_; k < place_.size(); ++k) {
    if (k != unit_) values[place_[k]] = 0;
  }
  if (values.empty()) return {};
  std::vector<int> points =
      most ? points_of(w, *most).value_or(WholePoints{}).points : std::vector<int>();
  points.resize(w.size());
  std::vector<std::size_t> used = features_with_weight(w);
  for (const std::size_t column : constraints.required) {
    if (!uses_column(constraints, used, column))
      points[used.emplace_back(first_of(constraints, column))] = 1;
  }
  for (const std::size_t j : used) {
    for (const ColumnId binary : binaries_of(j)) values[binary] = 1;
  }
  for (std::size_t j = 0; j < w.size() && most; ++j) values[has_points(j, points[j])] = 1;
  std::vector<Term> choices;
  choices.reserve(values.size());
  for (const auto& [binary, value] : values) choices.push_back({binary, value});
  return choices;
}

std::vector<double> SvmModel::whole_weights(std::span<const double> point) const {
  const auto most = static_cast<int>(problem_.options().points.value_or(0));
  const double unit = point[index(place_[unit_])];
  WholePoints whole{std::vector<int>(problem_.data().features()), std::max(unit, 0.0)};
  for (std::size_t j = 0; j < whole.points.size(); ++j) {
    for (int points = -most; points <= most; ++points) {
      if (point[index(has_points(j, points))] > 0.5 && point[index(weight(j))] * points > 0)
        whole.points[j] = points;
    }
  }
  return weights_of(whole);
}

void SvmModel::declare_budgets(ModelEditor& editor) const {
  const Options& options = problem_.options();
  const Constraints& constraints = problem_.constraints();
  const std::size_t features = problem_.data().features();
  const auto limit = [&](std::string name, std::optional<std::size_t> most,
                         const std::vector<Term>& binaries) {
    if (most) editor.add_row({std::move(name), -kInfinity, static_cast<double>(*most)}, binaries);
  };
  std::vector<Term> all;
  ByColumn of_column;
  ByColumn thresholds;
  for (std::size_t j = 0; counts_features(options) && j < features; ++j) {
    editor.add_row_if(use(j), 0, {fmt::format("unused_{}", j + 1), 0, 0}, {{weight(j), 1}});
    of_column[column_of(constraints, j)].push_back(all.emplace_back(Term{use(j), 1}));
    if (is_threshold(constraints, j)) thresholds[column_of(constraints, j)].push_back(all.back());
  }
  limit("max_features", options.max_features, std::exchange(all, {}));
  for (const auto& [column, binaries] : thresholds)
    limit(fmt::format("max_thresholds_{}", column + 1), options.max_thresholds, binaries);
  for (std::size_t j = 0; counts_columns(options) && j < features; ++j) {
    const std::size_t column = column_of(constraints, j);
    editor.add_row_if(column_use(column), 0, {fmt::format("dropped_{}", j + 1), 0, 0},
                      {{weight(j), 1}});
    if (column == all.size()) all.push_back({column_use(column), 1});
  }
  limit("max_columns", options.max_columns, all);
  for (std::size_t k = 0; k < constraints.groups.size(); ++k) {
    std::vector<Term> group;
    for (const std::size_t column : constraints.groups[k]) group.push_back(all[column]);
    limit(fmt::format("at_most_one_{}", k + 1), 1, group);
  }
  for (const std::size_t column : constraints.required) {
    if (counts_features(options))
      editor.add_row({fmt::format("require_use_{}", column + 1), 1}, of_column[column]);
    if (counts_columns(options))
      editor.add_row({fmt::format("require_column_{}", column + 1), 1}, {all[column]});
  }
}

void SvmModel::declare_points(ModelEditor& editor) const {
  const Constraints& constraints = problem_.constraints();
  const auto most = static_cast<int>(problem_.options().points.value_or(0));
  ByColumn nonzero;
  for (std::size_t j = 0; j < problem_.data().features(); ++j) {
    std::vector<Term> choices;
    for (int points = -most; points <= most; ++points) {
      const ColumnId binary = has_points(j, points);
      std::vector<Term> difference{{weight(j), 1}};
      choices.push_back({binary, 1});
      if (points != 0) {
        difference.push_back({place_[unit_], static_cast<double>(-points)});
        nonzero[column_of(constraints, j)].push_back(choices.back());
      }
      editor.add_row_if(binary, 1, {"if_" + model_.column(binary).name, 0, 0}, difference);
    }
    editor.add_row({fmt::format("one_value_{}", j + 1), 1, 1}, choices);
    for (const ColumnId binary : binaries_of(j))
      editor.add_row({fmt::format("needs_{}_{}", model_.column(binary).name, j + 1), 1},
                     {{has_points(j, 0), 1}, {binary, 1}});
  }
  for (const std::size_t column : constraints.required)
    editor.add_row({fmt::format("require_points_{}", column + 1), 1}, nonzero[column]);
}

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
  declare_budgets(editor);
  if (problem_.options().points) declare_points(editor);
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
