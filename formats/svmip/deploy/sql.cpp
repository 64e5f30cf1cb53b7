// The query has a layer for each step, so that nothing is written or computed twice. The terms are
// summed in svmip's order, so that a value of exactly 0 gets the same label.
#include "svmip/deploy/sql.hpp"

#include <utility>

#include "svmip/base/error.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/deploy/sql_cells.hpp"
#include "svmip/deploy/sql_text.hpp"

namespace svmip {
namespace {

/// PostgreSQL's limit on the columns of a table, which is the lowest of the three.
constexpr std::size_t kMostSqlColumns = 1600;

/// The cells that the rule reads, and each pair's terms in them. A scorecard's are its points.
struct SqlScores {
  explicit SqlScores(const Classifier& classifier)
      : trained(classifier.preprocessing_used()), terms(classifier.pairs.size()) {
    for (const PairRule& pair : classifier.pairs) formulas.push_back(unscaled(pair.rule, trained));
    if (const std::optional<WholePoints> whole =
            classifier.card ? classifier.points() : std::nullopt)
      formulas.front() = {.weights = {whole->points.begin(), whole->points.end()}};
    std::size_t feature = 0;
    for (const InputColumn& input : trained.inputs)
      add(input, std::exchange(feature, feature + input.features()));
    for (const std::vector<bool> used = classifier.features_used(); feature < used.size();
         ++feature) {
      if (used[feature]) add({trained.feature_name(feature)}, feature);
    }
    for (std::size_t k = 0; k < terms.size(); ++k)
      terms[k].push_back(sql::as_double(sql::number(formulas[k].intercept)));
  }

  void add(const InputColumn& input, std::size_t feature) {
    const std::string cell = fmt::format("c{}", cells.size() + 1);
    bool used = false;
    for (std::size_t k = 0; k < terms.size(); ++k) {
      std::vector<double> weights(input.features());
      for (std::size_t j = 0; j < weights.size(); ++j)
        weights[j] = formulas[k].weight_of(feature + j);
      if (norm_inf(weights) == 0) continue;
      used = true;
      std::map<std::string, double> by_key;
      for (std::size_t level = 0; level < input.levels.size(); ++level) {
        for (const std::string& key :
             weights[level] == 0 ? std::vector<std::string>() : sql::keys_of(input.levels, level))
          by_key.emplace(key, weights[level]);
      }
      if (input.is_category()) terms[k].push_back(sql::as_double(sql::look_up(cell, by_key)));
      if (input.is_value())
        terms[k].push_back(fmt::format("{} * {}", sql::number(weights[0]), cell));
      for (std::size_t j = 0; j < input.items.size(); ++j) {
        if (weights[j] != 0)
          terms[k].push_back(fmt::format("{} * {}", sql::as_double(sql::number(weights[j])),
                                         sql::item_of(cell, input.items, j)));
      }
    }
    if (used) cells.push_back(fmt::format("{} AS {}", sql::read_cell(input, trained.na), cell));
  }

  Preprocessing trained;
  std::vector<DecisionRule> formulas;
  std::vector<std::string> cells;
  std::vector<std::vector<std::string>> terms;
};

/// 0, or an overflow that ends the query if the value is NULL or not finite.
std::string guard_on(std::string_view value) {
  return fmt::format(
      "ABS(CASE WHEN ABS({}) < 1e300 THEN 0 ELSE -9223372036854775807 - 1 END)"
      " /* It overflows if a cell that must be a number is not. */",
      value);
}

std::string choose_of_two(const Classifier& classifier) {
  const PairRule& pair = classifier.pairs.front();
  const Calibration fit = pair.calibration.value_or(Calibration{});
  const std::string odds =
      fmt::format("({} * f0 + {})", sql::number(fit.slope), sql::number(fit.intercept));
  // Some databases fail on an exponential that overflows or underflows.
  const std::string probability = fmt::format(
      "CASE WHEN {0} < -600 THEN 0e0 WHEN {0} > 600 THEN 1e0 ELSE 1 / (1 + EXP(-{0})) END", odds);
  return fmt::format("f0 AS decision_value,\n  CASE WHEN {} THEN {} ELSE {} END AS label{}{}",
                     classifier.threshold
                         ? fmt::format("{} >= {}", probability, sql::number(*classifier.threshold))
                         : "f0 > 0",
                     sql::text(classifier.classes.name(pair.positive)),
                     sql::text(classifier.classes.name(pair.negative)),
                     pair.calibration ? fmt::format(",\n  {} AS probability", probability) : "",
                     classifier.card ? ",\n  points" : "");
}

std::vector<std::string> check_of_two(const Classifier& classifier) {
  if (!classifier.card) return {fmt::format("f0 + {} AS f0", guard_on("f0"))};
  const PairRule& pair = classifier.pairs.front();
  return {"CAST(f0 AS INTEGER) AS points",
          fmt::format("{} * f0 + {} + {} AS f0", sql::as_double(sql::number(pair.unit.value_or(0))),
                      sql::as_double(sql::number(pair.rule.intercept)), guard_on("f0"))};
}

/// The pairs that each class wins, and the sum of the decision values in its favour.
std::vector<std::string> count_votes(const Classifier& classifier) {
  std::vector<std::string> wins(classifier.classes.size(), "0");
  std::vector<std::string> sums(wins.size(), "0e0");
  std::vector<std::string> values;
  for (std::size_t k = 0; k < classifier.pairs.size(); ++k) {
    const PairRule& pair = classifier.pairs[k];
    wins[pair.positive] += fmt::format(" + CASE WHEN f{} > 0 THEN 1 ELSE 0 END", k);
    wins[pair.negative] += fmt::format(" + CASE WHEN f{} > 0 THEN 0 ELSE 1 END", k);
    sums[pair.positive] += fmt::format(" + f{}", k);
    sums[pair.negative] += fmt::format(" - f{}", k);
    values.push_back(fmt::format("f{}", k));
  }
  wins.front() += fmt::format("\n  + {}", guard_on(sql::sum(values)));
  for (std::size_t k = 0; k < wins.size(); ++k)
    wins[k] = fmt::format("{1} AS wins{0}, {2} AS sum{0}", k, wins[k], sums[k]);
  return wins;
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
                          sql::text(classifier.classes.name(k)));
  }
  return fmt::format("{}\n    ELSE sum{} END AS decision_value,\n  {}\n    ELSE {} END AS label",
                     values, last, labels, sql::text(classifier.classes.name(last)));
}

}  // namespace

std::string format_sql(const Classifier& classifier, const std::optional<std::string>& id) {
  if (const Kernel& kernel = classifier.pairs.front().rule.kernel; !kernel.is_linear()) {
    throw InputError(
        "SQL takes only a linear rule, and this one has the {}; use `to` libsvm, or train with "
        "`kernel` linear",
        kernel.describe());
  }
  const SqlScores scores(classifier);
  if (std::max(scores.cells.size(), scores.terms.size()) >= kMostSqlColumns) {
    throw InputError(
        "this rule has {} and {} pairs of classes, and a query holds fewer than {} of either; "
        "train with `max_columns`, or use 'svmip predict'",
        count_of(scores.cells.size(), "column"), scores.terms.size(), kMostSqlColumns);
  }
  std::string source = "data";
  const auto add_layer = [&](std::string_view name, std::vector<std::string> columns) {
    if (id)
      columns.insert(columns.begin(),
                     source == "data" ? sql::column(*id) + " AS row_id" : "row_id");
    if (columns.empty()) return;
    // A limit with an offset keeps a database from copying these columns to wherever they are used.
    source = fmt::format("(SELECT\n  {}\nFROM {} LIMIT 1000000000000000 OFFSET 0) AS {}",
                         join(columns, ",\n  "), source, name);
  };
  add_layer("cells", scores.cells);
  std::vector<std::string> values;
  for (const std::vector<std::string>& terms : scores.terms)
    values.push_back(fmt::format("{} AS f{}", sql::sum(terms), values.size()));
  add_layer("scores", values);
  const bool two = values.size() == 1;
  add_layer(two ? "checked" : "votes", two ? check_of_two(classifier) : count_votes(classifier));
  return fmt::format("SELECT\n  {}{}\nFROM {};\n",
                     id ? fmt::format("row_id AS {},\n  ", sql::name(*id)) : "",
                     two ? choose_of_two(classifier) : choose_by_votes(classifier), source);
}

}  // namespace svmip
