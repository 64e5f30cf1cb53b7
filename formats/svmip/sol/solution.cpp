#include "svmip/sol/solution.hpp"

#include <algorithm>
#include <utility>

#include "svmip/modelfile/portable.hpp"
#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Status status_of(Claim claim) {
  switch (claim) {
    case Claim::Optimal:
      return Status::Optimal;
    case Claim::None:
    case Claim::WithinGap:
    case Claim::Feasible:
      return Status::Feasible;
    case Claim::Infeasible:
    case Claim::InfeasibleOrUnbounded:
      return Status::Infeasible;
    case Claim::Unbounded:
      return Status::Unbounded;
    case Claim::NoSolution:
      break;
  }
  return Status::NoSolution;
}

bool is_own_column(const Solution& solution, std::string_view name) {
  return name == "constant" ||  // From make_portable.
         std::ranges::any_of(profiles_for(solution.solver),
                             [&](const Profile& each) { return each.is_own_column(name); });
}

/// Finds the columns that a solver has renamed because it could not take their names.
class RenamedColumns {
 public:
  explicit RenamedColumns(const Model& model) : model_(model) {
    for (std::size_t j = 0; j < model.columns().size(); ++j) {
      const std::string& name = model.columns()[j].name;
      const auto [entry, is_new] = by_letters_.emplace(without_blanks(name), j);
      if (!is_new) entry->second = SIZE_MAX;
    }
  }

  [[nodiscard]] std::size_t find(const SolutionValue& entry) const {
    const auto found = by_letters_.find(without_blanks(entry.name));
    if (found != by_letters_.end()) return found->second;
    if (entry.position >= model_.columns().size()) return SIZE_MAX;
    const std::string& own = model_.columns()[entry.position].name;
    const auto is_numbered = [&](std::string_view name) {
      name = name.substr(0, name.ends_with(')') ? name.rfind('(') : name.size());
      return name.ends_with(fmt::format("#{}", entry.position)) ||
             name == fmt::format("C{}", entry.position) ||
             name == fmt::format("c{}", entry.position) ||
             name == fmt::format("x{}", entry.position + 1);
    };
    // Solvers rename by position only a model that has a name which they cannot take.
    return own.ends_with(fmt::format("#{}", entry.position)) ||
                   (has_odd_name_ && is_numbered(entry.name))
               ? entry.position
               : SIZE_MAX;
  }

 private:
  static std::string without_blanks(std::string name) {
    std::erase_if(name, [](char c) { return c == ' ' || c == '_'; });
    return name;
  }

  const Model& model_;
  bool has_odd_name_ = !std::ranges::all_of(model_.columns(), [](const Column& each) {
    return is_safe_name(each.name, ModelFormat::Lp);
  });
  std::unordered_map<std::string, std::size_t> by_letters_;
};

std::vector<double> whole_point(const Solution& solution, const Model& model,
                                std::span<const HelperColumn> helpers) {
  std::vector<double> point = given_values(solution, model);
  for (const HelperColumn& helper : helpers) point[index(helper.column)] = 0;
  for (std::size_t j = 0; j < point.size(); ++j) {
    const Column& column = model.columns()[j];
    if (!std::isnan(point[j]) || (solution.is_partial && !column.is_integer())) continue;
    const bool dropped = column.lower == column.upper && is_own_column(solution, column.name);
    if (!dropped && !solution.omits_zeros) {
      throw CheckError(
          "{}: column '{}' has no value, so the file is truncated or solves another model; copy it "
          "again and check the paths",
          solution.path, column.name);
    }
    point[j] = dropped ? column.lower : 0;
  }
  for (const HelperColumn& helper : helpers)
    point[index(helper.column)] =
        solution.is_partial ? std::numeric_limits<double>::quiet_NaN() : helper.value(point);
  return point;
}

}  // namespace

double solution_number(std::string_view text, const InputFile& input) {
  const std::optional<double> value = parse_number(text);
  if (!value || !std::isfinite(*value)) {
    input.fail("'{}' is not a finite number; the solution file is damaged", excerpt(text));
  }
  return *value;
}

std::size_t solution_index(std::string_view text, const InputFile& input) {
  const double value = solution_number(text, input);
  if (value < 0 || value > 2e9)
    input.fail("'{}' is not an index; the solution file is damaged", excerpt(text));
  return static_cast<std::size_t>(value);
}

void fail_truncated(const InputFile& input) {
  input.fail("the solution file is truncated; copy it again, or let the solver finish writing it");
}

void Solution::add(std::string_view name, std::size_t position, std::string_view text,
                   const InputFile& input) {
  values.push_back({std::string(name), position, solution_number(text, input)});
  std::string_view digits = text.substr(0, text.find_first_of("eE"));
  digits.remove_prefix(std::min(digits.size(), digits.find_first_of("123456789")));
  if (values.back().value == std::round(values.back().value)) return;
  ++digit_counts[std::min<std::size_t>(17, digits.size() - (contains(digits, ".") ? 1 : 0))];
}

Precision Solution::precision() const {
  if (known_precision) return *known_precision;
  int most = 17;
  while (most > 0 && digit_counts[most] == 0) --most;
  // A few short values such as 0.5 are exact, not rounded.
  const bool rounded = most >= 6 || (most >= 4 && digit_counts[most] + digit_counts[most - 1] >= 3);
  return rounded ? Precision{most} : Precision{};
}

std::vector<double> given_values(const Solution& solution, const Model& model) {
  const auto ids = model.columns_by_name();
  std::optional<RenamedColumns> renamed;
  std::vector<double> point(model.columns().size(), std::numeric_limits<double>::quiet_NaN());
  for (const SolutionValue& entry : solution.values) {
    std::size_t position = entry.position;
    if (const auto found = ids.find(entry.name); found != ids.end()) {
      position = index(found->second);
    } else if (!entry.name.empty()) {
      if (is_own_column(solution, entry.name)) continue;
      position = (renamed ? *renamed : renamed.emplace(model)).find(entry);
    }
    if (position >= point.size()) {
      throw CheckError(
          "{}: the model has no column {}, so this solves another model; check the paths",
          solution.path,
          entry.name.empty() ? std::to_string(position + 1)
                             : fmt::format("'{}'", excerpt(entry.name)));
    }
    if (!std::isnan(std::exchange(point[position], entry.value))) {
      throw CheckError("{}: column '{}' has two values; keep one solution in the file",
                       solution.path, model.columns()[position].name);
    }
  }
  return point;
}

SolveResult match_solution(const Solution& solution, const Model& model,
                           std::span<const HelperColumn> helpers) {
  SolveResult result{.status = status_of(solution.claim),
                     .bound = solution.bound,
                     .precision = solution.precision()};
  if (!solution.has_point()) return result;
  result.point = whole_point(solution, model, helpers);
  result.objective = solution.objective;
  // For a quadratic objective, Cbc's file gives only the linear part.
  if (solution.solver == "cbc" && !model.quadratic().empty()) {
    if (model.integers() > 0) {
      result.status = Status::Feasible;
      result.notices.push_back(
          {"status-ignored",
           "Cbc's answers on MIQP models are unreliable, so its status is ignored"});
    }
    if (result.objective &&
        !objective_matches(model, result.point, *result.objective, result.precision)) {
      Model linear = model.without_rows();
      linear.set_quadratic({});
      if (model.integers() > 0 ||
          objective_matches(linear, result.point, *result.objective, result.precision)) {
        result.objective.reset();
      }
    }
  }
  if (result.status != Status::Optimal || result.bound) return result;
  const auto closes_gap = [](const Profile& each) { return each.optimal_closes_gap; };
  if (model.is_discrete() && !std::ranges::all_of(profiles_for(solution.solver), closes_gap)) {
    result.status = Status::Feasible;
  } else {
    result.bound = result.objective.value_or(model.objective(result.point));
  }
  return result;
}

}  // namespace svmip
