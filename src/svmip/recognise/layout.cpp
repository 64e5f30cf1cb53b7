#include "svmip/recognise/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace svmip {
namespace {

constexpr double kMostScoreEntries = 3e7;

double coefficient_in(const Line& line, ColumnId column) {
  const auto found = std::ranges::find(line.terms, column, &Term::column);
  return found == line.terms.end() ? 0 : found->value;
}

/// The line that holds a slack at 0 once its example is given up, if it has one.
std::optional<std::size_t> link_of(ColumnId slack, const Switch& own, const Roles& roles) {
  for (const std::size_t k : roles.lines_of[index(slack)]) {
    const Line& line = roles.form.lines[k];
    if (line.switched && line.switched->binary == own.binary && line.switched->tight != own.tight &&
        line.terms.size() == 1 && line.terms[0].value < 0 && line.side == 0)
      return k;
  }
  return std::nullopt;
}

/// An example has a binary that costs more when it is loose, and switches one line. That is its
/// margin, or holds at 0 a slack of its margin that has no cost. Its sizes are still in the line's
/// units.
std::optional<ExampleRow> example_of(std::size_t own, const std::vector<bool>& in_quadratic,
                                     Roles& roles) {
  const NormalForm& form = roles.form;
  const Line& line = form.lines[own];
  if (!line.switched) return std::nullopt;
  ExampleRow example{own, 1, *line.switched};
  const Column& binary = form[example.switched.binary];
  if (!((example.switched.tight == 0 ? binary.cost : -binary.cost) > 0) || !binary.is_binary() ||
      binary.lower > 0 || binary.upper < 1 || roles.column_has_role[index(example.switched.binary)])
    return std::nullopt;
  const auto is_slack = [&](const Term& term, std::size_t lines) {
    const Column& column = form[term.column];
    return !column.is_integer() && column.lower == 0 && !in_quadratic[index(term.column)] &&
           roles.lines_of[index(term.column)].size() == lines;
  };
  double big_m = example.switched.big_m;
  double beyond = 0;
  if (line.terms.size() == 1 && line.side == 0 && line.terms[0].value < 0) {
    const auto [slack, value] = line.terms[0];
    if (!is_slack(line.terms[0], 2) || form[slack].cost != 0) return std::nullopt;
    const std::vector<std::size_t>& both = roles.lines_of[index(slack)];
    example.line = both[both[0] == own ? 1 : 0];
    const double factor = coefficient_in(form.lines[example.line], slack);
    if (form.lines[example.line].switched || !(factor > 0) || roles.line_has_role[example.line])
      return std::nullopt;
    example.slack = slack;
    example.per_shortfall = 1 / factor;
    big_m = factor * std::min(big_m / -value, form[slack].upper);
  } else {
    for (const Term& term : line.terms) {
      const std::optional<std::size_t> link =
          is_slack(term, 2) ? link_of(term.column, example.switched, roles) : std::nullopt;
      if (!(is_slack(term, 1) || link) || !(term.value > 0 && form[term.column].cost > 0)) continue;
      example.slack = term.column;
      example.per_shortfall = 1 / term.value;
      example.room = beyond = term.value * form[term.column].upper;
      if (!link) break;
      const Line& other = form.lines[*link];
      example.room = std::min(example.room, term.value * other.switched.value_or(Switch{}).big_m /
                                                -other.terms[0].value);
      beyond = 0;
      roles.line_has_role[*link] = true;
      break;
    }
  }
  example.tail = {big_m, std::max(big_m + beyond, example.room)};
  roles.line_has_role[own] = roles.line_has_role[example.line] = true;
  roles.column_has_role[index(example.switched.binary)] = true;
  if (example.slack) roles.column_has_role[index(*example.slack)] = true;
  return example;
}

/// Every other column of the margins, with its coefficients there. Two with one cost that stay
/// above 0 and have opposite coefficients are one weight.
bool gather_weights(const std::vector<bool>& in_quadratic, Roles& roles, ClassifierLayout& layout) {
  const NormalForm& form = roles.form;
  const std::size_t n = layout.examples.size();
  std::map<ColumnId, std::vector<double>> entries;
  for (std::size_t i = 0; i < n; ++i) {
    for (const Term& term : form.lines[layout.examples[i].line].terms) {
      if (term.column == layout.examples[i].slack) continue;
      if (form[term.column].is_integer() || roles.column_has_role[index(term.column)] ||
          static_cast<double>(entries.size() * n) > kMostScoreEntries)
        return false;
      entries.try_emplace(term.column, n).first->second[i] = term.value;
    }
  }
  layout.scores = Matrix(0, n);
  std::multimap<std::pair<double, std::vector<double>>, std::size_t> lacking;
  for (auto& [column, values] : entries) {
    roles.column_has_role[index(column)] = true;
    const bool is_half = form[column].lower == 0 && !in_quadratic[index(column)];
    if (const auto other = is_half ? lacking.find({form[column].cost, values}) : lacking.end();
        other != lacking.end()) {
      layout.weights[other->second].minus = column;
      lacking.erase(other);
      continue;
    }
    layout.scores.append_row(values);
    for (double& value : values) value = 0 - value;
    if (is_half)
      lacking.emplace(std::pair(form[column].cost, std::move(values)), layout.weights.size());
    layout.weights.push_back({column});
  }
  return true;
}

/// The intercept has no price, and in its units the rows of each class have one side.
bool take_as_intercept(std::size_t j, const NormalForm& form, ClassifierLayout& layout) {
  if (form[layout.weights[j].plus].cost != 0) return false;
  std::array<Interval, 2> sides{{{kInfinity, -kInfinity}, {kInfinity, -kInfinity}}};
  for (std::size_t i = 0; i < layout.examples.size(); ++i) {
    const double factor = layout.scores(j, i);
    if (factor == 0) return false;
    const double side = form.lines[layout.examples[i].line].side / std::abs(factor);
    sides[factor > 0 ? 1 : 0].widen({side, side});
  }
  layout.margin = (sides[0].lower + sides[1].lower) / 2;
  layout.error = std::max(sides[0].upper - sides[0].lower, sides[1].upper - sides[1].lower);
  // A small margin beside a large M has lost digits. Each class's least side is the one taken.
  if (!(layout.margin > 0 && layout.margin < kInfinity &&
        layout.error <= kSameObjective * layout.margin))
    return false;
  layout.shift = are_same(sides[0].lower, sides[1].lower) ? 0 : layout.margin - sides[1].lower;
  layout.error += std::abs(layout.margin - layout.shift - sides[1].lower);
  return true;
}

/// On few examples a weight can pass for it too, but its size or its switch puts that in more
/// lines.
bool find_intercept(const std::vector<bool>& in_quadratic, const Roles& roles,
                    ClassifierLayout& layout) {
  std::vector<std::size_t> order(layout.weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t j) {
    return roles.lines_of[index(layout.weights[j].plus)].size();
  });
  const auto found = std::ranges::find_if(order, [&](std::size_t j) {
    return !in_quadratic[index(layout.weights[j].plus)] && take_as_intercept(j, roles.form, layout);
  });
  if (found == order.end()) return false;
  const std::size_t own = *found;
  layout.intercept = layout.weights[own];
  layout.weights.erase(layout.weights.begin() + static_cast<std::ptrdiff_t>(own));
  for (std::size_t i = 0; i < layout.examples.size(); ++i) {
    ExampleRow& example = layout.examples[i];
    example.factor = layout.scores(own, i);
    const double size = std::abs(example.factor);
    example.per_shortfall *= size;
    example.room /= size;
    example.tail = {example.tail.start / size, example.tail.wall / size};
  }
  Matrix scores(0, layout.examples.size());
  for (std::size_t j = 0; j < layout.scores.rows(); ++j) {
    for (std::size_t i = 0; i < scores.columns(); ++i)
      layout.scores(j, i) /= layout.examples[i].factor;
    if (j != own) scores.append_row(layout.scores.row(j));
  }
  layout.scores = std::move(scores);
  return !layout.weights.empty();
}

}  // namespace

Roles::Roles(const NormalForm& own_form)
    : form(own_form),
      lines_of(form.columns.size()),
      line_has_role(form.lines.size()),
      column_has_role(form.columns.size()) {
  for (std::size_t k = 0; k < form.lines.size(); ++k) {
    for (const Term& term : form.lines[k].terms) lines_of[index(term.column)].push_back(k);
    if (const std::optional<Switch>& switched = form.lines[k].switched)
      lines_of[index(switched->binary)].push_back(k);
  }
}

std::optional<std::size_t> find_count(std::span<const Switch> switches, Roles& roles) {
  std::map<ColumnId, int> tight;
  for (const Switch& each : switches) tight[each.binary] = each.tight;
  std::optional<std::size_t> most;
  for (const std::size_t k : roles.lines_of[index(switches.front().binary)]) {
    const Line& line = roles.form.lines[k];
    if (roles.line_has_role[k] || line.switched || line.terms.size() != switches.size()) continue;
    const double unit = std::abs(line.terms.front().value);
    double room = -line.side / unit;
    const bool counts = std::ranges::all_of(line.terms, [&](const Term& term) {
      const auto found = tight.find(term.column);
      if (found == tight.end()) return false;
      room += found->second;
      return term.value == (found->second == 0 ? -unit : unit);
    });
    if (!counts || room < -kSameNumber) continue;
    roles.line_has_role[k] = true;
    most =
        std::min(most.value_or(SIZE_MAX), static_cast<std::size_t>(room + kFeasibilityTolerance));
  }
  return most;
}

std::optional<ClassifierLayout> find_layout(const NormalForm& form,
                                            const std::vector<QuadraticTerm>& quadratic) {
  Roles roles(form);
  std::vector<bool> in_quadratic(form.columns.size());
  for (const QuadraticTerm& term : quadratic)
    in_quadratic[index(term.first)] = in_quadratic[index(term.second)] = true;
  ClassifierLayout layout;
  std::vector<Switch> switches;
  for (std::size_t k = 0; k < form.lines.size(); ++k) {
    const std::optional<ExampleRow> example = example_of(k, in_quadratic, roles);
    if (!example) continue;
    layout.examples.push_back(*example);
    switches.push_back(example->switched);
  }
  if (switches.size() < 2 || !gather_weights(in_quadratic, roles, layout) ||
      !find_intercept(in_quadratic, roles, layout) || !find_weight_roles(quadratic, roles, layout))
    return std::nullopt;
  layout.most_outliers = find_count(switches, roles);
  for (std::size_t k = 0; k < form.lines.size(); ++k) {
    if (!roles.line_has_role[k])
      layout.lose(form.lines[k].is_bound ? Cover::ButBounds : Cover::Part);
  }
  for (std::size_t j = 0; j < form.columns.size(); ++j) {
    const Column& column = form.columns[j];
    const bool idle =
        column.cost == 0 && column.lower <= 0 && column.upper >= 0 && !in_quadratic[j];
    if (!roles.column_has_role[j] && !idle) layout.lose(Cover::Part);
  }
  return layout;
}

}  // namespace svmip
