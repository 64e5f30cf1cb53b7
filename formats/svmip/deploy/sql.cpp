// The terms are summed as svmip sums them, so that a value of exactly 0 gets the same label.
#include "svmip/deploy/sql.hpp"

#include <fmt/ranges.h>
#include <set>
#include <utility>
#include "svmip/base/error.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/base/unicode.hpp"

namespace svmip {
namespace {

/// Databases limit how deeply an expression nests, and each + is a level.
constexpr std::size_t kMostTermsInASum = 400;

std::string within(char mark, std::string_view text) {
  std::string result(1, mark);
  for (const char c : text) result.append(c == mark ? 2 : 1, c);
  return result + mark;
}

std::string text_literal(std::string_view text) { return within('\'', text); }

/// With the table's name, without which SQLite takes an unknown column for a string.
std::string column_named(std::string_view name) { return "data." + within('"', name); }

/// With an exponent, which makes it a floating-point number in every dialect.
std::string number_literal(double value) {
  const std::string digits = fmt::format("{}", value);
  return fmt::format(fmt::runtime(value < 0 ? "({}{})" : "{}{}"), digits,
                     contains(digits, "e") ? "" : "e0");
}

std::string sum_of(std::span<const std::string> terms) {
  if (terms.size() <= kMostTermsInASum) return join({terms.begin(), terms.end()}, "\n      + ");
  return fmt::format("({})\n      + ({})", sum_of(terms.first(terms.size() / 2)),
                     sum_of(terms.subspan(terms.size() / 2)));
}

/// Reads one column as `predict` does, by the type that the rule stores for it.
class SqlColumn {
 public:
  SqlColumn(const InputColumn& input, const MissingMarks& marks)
      : input_(input),
        marks_(marks),
        text_(fmt::format("TRIM(CAST({} AS VARCHAR(4000)))", column_named(input.name))) {}

  /// Of a number or a truth value.
  [[nodiscard]] std::string value() const {
    std::string truths;
    if (input_.type == ColumnType::Truth)
      truths = fmt::format(" WHEN {} THEN 1e0 WHEN {} THEN 0e0", spells(true), spells(false));
    return fmt::format("CASE WHEN {} THEN {}{} ELSE CAST({} AS DOUBLE PRECISION) END", is_missing(),
                       number_literal(input_.fill), truths, column_named(input_.name));
  }

  /// The weight of a category's level.
  [[nodiscard]] std::string weight(std::span<const double> weights) const {
    std::string cases = "CASE";
    const auto add = [&](const std::string& test, double value) {
      cases += fmt::format(" WHEN {} THEN {}", test, number_literal(value));
    };
    const std::vector<std::string>& names = input_.levels.names();
    const auto add_levels = [&](bool like_marks) {
      for (std::size_t k = 0; k < names.size(); ++k) {
        if (like_marks == (!marks_ && is_usual_mark(names[k])) && (like_marks || weights[k] != 0) &&
            !names[k].empty())
          add(is_level(k), weights[k]);
      }
    };
    add_levels(true);
    add(is_missing(), weights[static_cast<std::size_t>(input_.fill)]);
    add_levels(false);
    return cases + " ELSE 0e0 END";
  }

 private:
  [[nodiscard]] std::string spells(bool truth) const {
    return fmt::format("LOWER({}) IN ('{}')", text_, fmt::join(kTruthWords[truth ? 1 : 0], "', '"));
  }

  /// Casting a word is an error to some databases, and to SQLite gives the number that it begins
  /// with.
  [[nodiscard]] std::string equals(double value) const {
    std::string numeric = fmt::format("{0} <> '' AND LTRIM({0}, '0123456789.+-eE') = ''", text_);
    for (const std::string& level : input_.levels.names()) {
      if (!parse_cell(level) && level.find_first_not_of("0123456789.+-eE") == std::string::npos)
        numeric += fmt::format(" AND {} <> {}", text_, text_literal(level));
    }
    return fmt::format("CASE WHEN {} THEN CAST({} AS DOUBLE PRECISION) END = {}", numeric, text_,
                       number_literal(value));
  }

  [[nodiscard]] std::string is_level(std::size_t k) const {
    const std::string& name = input_.levels.names()[k];
    if (input_.levels.are_truth_values()) {
      const bool truth = truth_of(name) == true;
      return fmt::format("{} OR {}", spells(truth), equals(truth ? 1 : 0));
    }
    if (!input_.levels.matches_loosely(k)) {
      const std::string as_float = key_of(name + ".0") == name ? name + ".0" : name;
      return fmt::format("CAST({} AS VARCHAR(4000)) IN ({}, {})", column_named(input_.name),
                         text_literal(name), text_literal(as_float));
    }
    if (const std::optional<double> value = parse_cell(trim(name))) return equals(*value);
    // SQLite changes the case of ASCII letters alone, so the usual other spellings are listed.
    std::set<std::string> spellings{folded(name)};
    for (const std::string& each : {name, unicode_upper(name)})
      spellings.insert(lower_case(trim(each.substr(0, each.find_last_not_of(". ") + 1))));
    std::vector<std::string> literals;
    std::ranges::transform(spellings, std::back_inserter(literals), text_literal);
    return fmt::format("RTRIM(LOWER({}), '.') IN ({})", text_, join(literals, ", "));
  }

  [[nodiscard]] std::string is_missing() const {
    if (!marks_)
      return fmt::format("COALESCE(LOWER({}), '') IN ('', '{}')", text_,
                         fmt::join(kUsualMarks, "', '"));
    std::string test = fmt::format("COALESCE({}, '') = ''", text_);
    for (const std::string& mark : *marks_) {
      const std::optional<double> value = parse_cell(mark);
      test += " OR " + (value ? equals(*value) : fmt::format("{} = {}", text_, text_literal(mark)));
    }
    return test;
  }

  const InputColumn& input_;
  const MissingMarks& marks_;
  std::string text_;
};

std::string value_of(const DecisionRule& rule, const Preprocessing& trained) {
  std::vector<std::string> terms;
  const auto add_terms = [&](const InputColumn& input, std::size_t j) {
    const std::span<const double> weights = std::span(rule.weights).subspan(j, input.features());
    if (norm_inf(weights) == 0) return;
    const SqlColumn column(input, trained.na);
    if (input.is_category()) return terms.push_back(column.weight(weights));
    const std::string feature =
        trained.scale.empty()
            ? column.value()
            : fmt::format("(({} - {}) / {})", column.value(), number_literal(trained.offset[j]),
                          number_literal(trained.scale[j]));
    terms.push_back(fmt::format("{} * {}", number_literal(weights[0]), feature));
  };
  std::size_t feature = 0;
  for (const InputColumn& input : trained.inputs)
    add_terms(input, std::exchange(feature, feature + input.features()));
  for (; feature < rule.weights.size(); ++feature) {
    if (rule.weights[feature] != 0) add_terms({trained.feature_name(feature)}, feature);
  }
  terms.push_back(number_literal(rule.intercept));
  return sum_of(terms);
}

std::string choose_of_two(const Classifier& classifier) {
  const PairRule& pair = classifier.pairs.front();
  std::string list =
      fmt::format("f0 AS decision_value,\n  CASE WHEN f0 > 0 THEN {} ELSE {} END AS label",
                  text_literal(classifier.classes.name(pair.positive)),
                  text_literal(classifier.classes.name(pair.negative)));
  if (const auto& fit = pair.calibration) {
    // Some databases fail on an exponential that overflows or underflows.
    const std::string odds =
        fmt::format("({} * f0 + {})", number_literal(fit->slope), number_literal(fit->intercept));
    list += fmt::format(
        ",\n  CASE WHEN {0} < -600 THEN 0e0 WHEN {0} > 600 THEN 1e0 ELSE 1 / (1 + EXP(-{0})) END "
        "AS probability",
        odds);
  }
  return list;
}

/// The pairs that each class wins, and the sum of the decision values in its favour.
std::string count_votes(const Classifier& classifier) {
  std::vector<std::string> wins(classifier.classes.size(), "0");
  std::vector<std::string> sums(wins.size(), "0e0");
  for (std::size_t k = 0; k < classifier.pairs.size(); ++k) {
    const PairRule& pair = classifier.pairs[k];
    wins[pair.positive] += fmt::format(" + CASE WHEN f{} > 0 THEN 1 ELSE 0 END", k);
    wins[pair.negative] += fmt::format(" + CASE WHEN f{} > 0 THEN 0 ELSE 1 END", k);
    sums[pair.positive] += fmt::format(" + f{}", k);
    sums[pair.negative] += fmt::format(" - f{}", k);
  }
  for (std::size_t k = 0; k < wins.size(); ++k)
    wins[k] = fmt::format("{1} AS wins{0}, {2} AS sum{0}", k, wins[k], sums[k]);
  return join(wins, ",\n  ");
}

/// The first class that no later one beats.
std::string choose_by_votes(const Classifier& classifier) {
  const std::size_t last = classifier.classes.size() - 1;
  std::string values = "CASE";
  std::string labels = "CASE";
  for (std::size_t k = 0; k < last; ++k) {
    std::vector<std::string> tests;
    for (std::size_t other = k + 1; other <= last; ++other)
      tests.push_back(
          fmt::format("(wins{0} > wins{1} OR (wins{0} = wins{1} AND sum{0} >= sum{1}))", k, other));
    values += fmt::format("\n    WHEN {} THEN sum{}", join(tests, " AND "), k);
    labels += fmt::format("\n    WHEN {} THEN {}", join(tests, " AND "),
                          text_literal(classifier.classes.name(k)));
  }
  return fmt::format("{}\n    ELSE sum{} END AS decision_value,\n  {}\n    ELSE {} END AS label",
                     values, last, labels, text_literal(classifier.classes.name(last)));
}

}  // namespace

std::string format_sql(const Classifier& classifier, const std::optional<std::string>& id) {
  const Preprocessing trained = classifier.preprocessing_used();
  std::vector<std::string> values;
  if (id) values.push_back(column_named(*id) + " AS row_id");
  for (std::size_t k = 0; k < classifier.pairs.size(); ++k) {
    const DecisionRule& rule = classifier.pairs[k].rule;
    if (!rule.kernel.is_linear()) {
      throw InputError(
          "SQL takes only a linear rule, and this one has the {}; use `to` libsvm, or train with "
          "`kernel` linear",
          rule.kernel.describe());
    }
    values.push_back(fmt::format("{} AS f{}", value_of(rule, trained), k));
  }
  std::string source =
      fmt::format("(\n  SELECT\n    {}\n  FROM data\n) AS scores", join(values, ",\n    "));
  const bool two = classifier.pairs.size() == 1;
  if (!two)
    source = fmt::format("(SELECT\n  {}{}\nFROM {}) AS votes", id ? "row_id, " : "",
                         count_votes(classifier), source);
  return fmt::format("SELECT\n  {}{}\nFROM {};\n",
                     id ? fmt::format("row_id AS {},\n  ", within('"', *id)) : "",
                     two ? choose_of_two(classifier) : choose_by_votes(classifier), source);
}

}  // namespace svmip
