// The terms are summed as svmip sums them, so that a value of exactly 0 gets the same label.
#include "svmip/deploy/sql.hpp"

#include <fmt/ranges.h>
#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/datafile/records.hpp"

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

class Features {
 public:
  explicit Features(const Classifier& classifier)
      : trained_(classifier.preprocessing), marks_(marks_for(trained_, classifier.classes)) {
    for (const InputColumn& input : trained_.inputs)
      inputs_.insert(inputs_.end(), input.features(), &input);
  }

  /// Feature j as the model sees it.
  [[nodiscard]] std::string operator()(std::size_t j) const {
    if (trained_.sparse) return scaled(j, number({trained_.feature_name(j)}));
    const InputColumn& input = *inputs_[j];
    if (input.levels.empty()) return scaled(j, number(input));
    const auto level =
        j - static_cast<std::size_t>(std::ranges::find(inputs_, &input) - inputs_.begin());
    return fmt::format("CASE WHEN {} THEN {} WHEN {} THEN 1 ELSE 0 END", is_missing(input),
                       level == static_cast<std::size_t>(input.fill) ? 1 : 0,
                       is_one_of(input, std::span(input.levels).subspan(level, 1)));
  }

 private:
  static std::string as_text(const InputColumn& input) {
    return fmt::format("TRIM(CAST({} AS VARCHAR(4000)))", column_named(input.name));
  }
  static std::string as_number(const InputColumn& input) {
    return fmt::format("CAST({} AS DOUBLE PRECISION)", column_named(input.name));
  }

  /// Whether the cell is one of these. As in training, numbers are compared by their value.
  static std::string is_one_of(const InputColumn& input, std::span<const std::string> keys) {
    std::vector<std::string> words;
    std::vector<std::string> numbers;
    for (const std::string& key : keys) {
      const std::optional<double> value = parse_cell(key, '.');
      value ? numbers.push_back(number_literal(*value)) : words.push_back(text_literal(key));
    }
    std::vector<std::string> tests;
    if (!words.empty())
      tests.push_back(fmt::format("COALESCE({}, '') IN ({})", as_text(input), join(words, ", ")));
    if (numbers.empty()) return tests.front();
    // Casting a word is an error to some databases, and to SQLite gives the number that it begins
    // with.
    std::string numeric = fmt::format("LTRIM({}, '0123456789.+-eE') = ''", as_text(input));
    for (const std::string& level : input.levels) {
      if (!parse_cell(level, '.') &&
          level.find_first_not_of("0123456789.+-eE") == std::string::npos)
        numeric += fmt::format(" AND {} <> {}", as_text(input), text_literal(level));
    }
    tests.push_back(fmt::format("CASE WHEN {} <> '' AND {} THEN {} END IN ({})", as_text(input),
                                numeric, as_number(input), join(numbers, ", ")));
    return join(tests, " OR ");
  }

  [[nodiscard]] std::string is_missing(const InputColumn& input) const {
    if (!marks_)
      return fmt::format("COALESCE(LOWER({}), '') IN ('', '{}')", as_text(input),
                         fmt::join(kUsualMarks, "', '"));
    std::vector<std::string> marks = *marks_;
    marks.emplace_back();
    return is_one_of(input, marks);
  }

  [[nodiscard]] std::string number(const InputColumn& input) const {
    return fmt::format("CASE WHEN {} THEN {} ELSE {} END", is_missing(input),
                       number_literal(input.fill), as_number(input));
  }

  [[nodiscard]] std::string scaled(std::size_t j, const std::string& value) const {
    if (trained_.scale.empty()) return value;
    return fmt::format("(({} - {}) / {})", value, number_literal(trained_.offset[j]),
                       number_literal(trained_.scale[j]));
  }

  const Preprocessing& trained_;
  MissingMarks marks_;
  std::vector<const InputColumn*> inputs_;  // Of each feature.
};

std::string value_of(const DecisionRule& rule, const Features& features) {
  std::vector<std::string> terms;
  for (std::size_t j = 0; j < rule.weights.size(); ++j) {
    if (rule.weights[j] != 0)
      terms.push_back(fmt::format("{} * {}", number_literal(rule.weights[j]), features(j)));
  }
  terms.push_back(number_literal(rule.intercept));
  return sum_of(terms);
}

std::string choose_of_two(const Classifier& classifier) {
  const PairRule& pair = classifier.pairs.front();
  std::string list =
      fmt::format("f0 AS decision_value,\n  CASE WHEN f0 > 0 THEN {} ELSE {} END AS label",
                  text_literal(classifier.classes.all[pair.positive].name),
                  text_literal(classifier.classes.all[pair.negative].name));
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
                          text_literal(classifier.classes.all[k].name));
  }
  return fmt::format("{}\n    ELSE sum{} END AS decision_value,\n  {}\n    ELSE {} END AS label",
                     values, last, labels, text_literal(classifier.classes.all[last].name));
}

}  // namespace

std::string format_sql(const Classifier& classifier, const std::optional<std::string>& id) {
  const Features features(classifier);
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
    values.push_back(fmt::format("{} AS f{}", value_of(rule, features), k));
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
