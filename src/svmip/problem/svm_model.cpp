#include "svmip/problem/svm_model.hpp"

#include <algorithm>

#include "svmip/model/check.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/model/tiny_entries.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/rule/points.hpp"

namespace svmip {

void require_model_fits(const Problem& problem) {
  const std::size_t n = problem.size();
  if (!problem.linear() && n > kMostDenseModelExamples) {
    throw InputError(
        "a kernel model of {} examples has {} dense entries ({:.1f} GB), and the limit is {} "
        "examples; "
        "use `kernel` linear or a sample of the rows",
        n, n * n, 16e-9 * static_cast<double>(n * n), kMostDenseModelExamples);
  }
}

SvmModel::SvmModel(const Problem& problem, const Region& region, double largest_big_m)
    : problem_(problem) {
  declare_columns();
  declare_margins();
  if (problem.constrained()) declare_constraints();
  confine(region, largest_big_m);
}

SvmModel::SvmModel(const Problem& problem, Model model, Edits edits)
    : problem_(problem), edits_(edits) {
  declare_columns();
  const auto ids = model.columns_by_name();
  for (std::size_t j = 0; j < place_.size(); ++j) {
    const auto found = ids.find(model_.columns()[j].name);
    if (found == ids.end()) {
      throw InputError(
          "the model has no column '{}', which its manifest needs; restore it, or export the model "
          "again",
          model_.columns()[j].name);
    }
    place_[j] = found->second;
  }
  model_ = std::move(model);
}

void SvmModel::declare_columns() {
  const std::size_t n = problem_.size();
  require_model_fits(problem_);
  model_.header().name = problem_.options().formulation;
  problem_.regulariser().declare(model_);
  if (problem_.constrained() && !problem_.fixed_big_m())
    problem_.regulariser().admit_constraints(model_);
  intercept_ = index(model_.add_column({"b", -kInfinity}));
  const Loss& loss = problem_.loss();
  std::vector<QuadraticTerm> squares;
  for (std::size_t i = 0; i < n && loss.has_slack; ++i) {
    const double cost = problem_.costs()[i];
    const ColumnId xi =
        model_.add_column({problem_.space().name("xi", i), 0, loss.cap, loss.squared ? 0 : cost});
    if (loss.squared) squares.push_back({xi, xi, 2 * cost});
  }
  if (loss.squared) {
    squares.insert(squares.begin(), model_.quadratic().begin(), model_.quadratic().end());
    model_.set_quadratic(std::move(squares));
  }
  first_outlier_ = model_.columns().size();
  for (std::size_t i = 0; i < n && loss.is_capped(); ++i) {
    model_.add_column(
        {problem_.space().name("z", i), 0, 1, loss.cap * problem_.costs()[i], Domain::Integer});
  }
  declare_choices();
  for (std::size_t j = 0; j < model_.columns().size(); ++j) place_.push_back(column_at(j));
}

std::vector<Term> SvmModel::margin_terms(std::size_t i) const {
  std::vector<Term> terms;
  problem_.regulariser().append_score(i, problem_.data().y[i], terms);
  terms.push_back({intercept(), problem_.data().y[i]});
  return terms;
}

void SvmModel::declare_margins() {
  first_margin_ = model_.rows().size();
  const bool chooses_margin = problem_.traits().chooses_margin;
  for (std::size_t i = 0; i < problem_.size(); ++i) {
    std::vector<Term> terms = margin_terms(i);
    if (chooses_margin) terms.push_back({column_at(intercept_ - 1), -1});
    if (problem_.loss().has_slack) terms.push_back({slack(i), 1});
    const RowId row =
        model_.add_row({problem_.space().name("m", i), chooses_margin ? 0.0 : 1.0}, terms);
    if (problem_.loss().is_capped()) model_.add_indicator({row, outlier(i), 0});
  }
}

void SvmModel::confine(const Region& region, double largest_big_m) {
  for (std::size_t j = 0; j < region.weights.size(); ++j)
    problem_.regulariser().confine_weight(j, region.weights[j], model_);
  // A weight that has points is at least the unit in size, and if none has, the unit may be 0.
  if (problem_.options().points && !region.weights.empty()) {
    double& largest = model_.column(place_[unit_]).upper = 0;
    for (const auto& [lower, upper] : region.weights) largest = std::max({largest, -lower, upper});
  }
  Column& b = model_.column(intercept());
  b.lower = std::max(b.lower, region.intercept.lower);
  b.upper = std::min(b.upper, region.intercept.upper);
  // The user's rows may ask for an outlier where the margin does not.
  for (std::size_t i = 0;
       i < problem_.size() && problem_.loss().is_capped() && edits_ == Edits::None; ++i) {
    if (region.never_outlier(i)) model_.column(outlier(i)).upper = 0;
    if (region.always_outlier(i)) model_.column(outlier(i)).lower = 1;
  }
  std::vector<double> big_m;
  for (const Indicator& indicator : model_.indicators()) {
    const bool ours = is_margin_row(indicator.row);
    const double valid = ours ? region.big_m(index(indicator.row) - first_margin_)
                              : big_m_from_bounds(model_, indicator);
    const double fixed = ours ? problem_.fixed_big_m().value_or(kInfinity) : kInfinity;
    // CPLEX wants a true binary in an indicator, and one that is fixed cannot leak.
    const Column& binary = model_.column(indicator.binary);
    const bool lowered = valid < largest_big_m || (ours && binary.lower == binary.upper);
    big_m.push_back(fixed < valid ? fixed : lowered ? valid : kInfinity);
  }
  if (!big_m.empty()) model_ = lower_indicators(model_, big_m);
}

SvmModel SvmModel::for_other_solvers() && {
  const Kernel& kernel = problem_.space().kernel;
  const double operations = static_cast<double>(problem_.data().features() + 2) *
                            (kernel.type == KernelType::Polynomial ? kernel.degree : 1);
  model_ = without_tiny_entries(model_, 2 * operations * std::numeric_limits<double>::epsilon());
  return std::move(*this);
}

SvmModel SvmModel::as_stated(const Deadline& deadline) const {
  if (edits_ == Edits::Unknown) return *this;
  if (edits_ == Edits::None || problem_.constrained())
    return SvmModel(problem_.in_stable_basis(deadline));
  // Only the file has the constraints, so it gets back the entries that its export left out.
  const SvmModel whole(problem_);
  std::unordered_map<std::string_view, RowId> rows;
  for (std::size_t i = 0; i < whole.model_.rows().size(); ++i)
    rows.emplace(whole.model_.rows()[i].name, row_at(i));
  SvmModel stated = *this;
  stated.model_ = model_.without_rows();
  for (std::size_t i = 0; i < model_.rows().size(); ++i) {
    std::vector<Term> terms(model_.terms(row_at(i)).begin(), model_.terms(row_at(i)).end());
    if (const auto same = rows.find(model_.rows()[i].name); same != rows.end()) {
      for (const Term& term : whole.model_.terms(same->second)) {
        if (std::abs(term.value) <= kSmallestEntry)
          terms.push_back({place_[index(term.column)], term.value});
      }
    }
    stated.model_.add_row(model_.rows()[i], terms);
  }
  for (const Indicator& indicator : model_.indicators()) stated.model_.add_indicator(indicator);
  std::vector<QuadraticTerm> q = whole.model_.quadratic();
  for (QuadraticTerm& term : q)
    term = {place_[index(term.first)], place_[index(term.second)], term.value};
  stated.model_.set_quadratic(std::move(q));
  return stated;
}

std::vector<ColumnId> SvmModel::added_columns() const {
  std::vector<bool> own(model_.columns().size());
  for (const ColumnId column : place_) own[index(column)] = true;
  std::vector<ColumnId> added;
  for (std::size_t j = 0; j < own.size(); ++j) {
    if (!own[j]) added.push_back(column_at(j));
  }
  return added;
}

std::vector<double> SvmModel::start_from(const Incumbent& known) const {
  if (!known.found()) return {};
  std::vector<double> point = known.point.empty() ? encode(known.rule) : known.point;
  if (constrained() && !find_violations(model_, point).empty()) point.clear();
  return point;
}

Coefficients SvmModel::decode(std::span<const double> point) const {
  std::vector<double> values(intercept_);
  for (std::size_t j = 0; j < intercept_; ++j) values[j] = point[index(place_[j])];
  Coefficients rule = problem_.regulariser().read(values);
  rule.b = point[index(intercept())];
  return rule;
}

std::vector<double> SvmModel::encode(const Coefficients& rule) const {
  std::vector<double> values(intercept_);
  problem_.regulariser().write(rule, values);
  std::vector<double> point(model_.columns().size());
  for (std::size_t j = 0; j < intercept_; ++j) point[index(place_[j])] = values[j];
  point[index(intercept())] = rule.b;
  const std::vector<double> margins = problem_.margins(rule);
  const Loss& loss = problem_.loss();
  for (std::size_t i = 0; i < margins.size(); ++i) {
    const Loss::Payment paid = loss.payment(rule.r - margins[i], problem_.tail(i));
    if (loss.has_slack) point[index(slack(i))] = std::min(paid.slack, loss.cap);
    if (loss.is_capped()) point[index(outlier(i))] = paid.given_up ? 1 : 0;
  }
  for (const auto& [binary, value] : choices_at(rule.w)) point[index(binary)] = value;
  if (const auto most = problem_.options().points)
    point[index(place_[unit_])] = points_of(rule.w, *most).value_or(WholePoints{}).unit;
  return point;
}

}  // namespace svmip
