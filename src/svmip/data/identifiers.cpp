#include "svmip/data/identifiers.hpp"

#include <algorithm>
#include <numeric>
#include <regex>
#include <set>

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// "id", "customer_id", "PassengerId" or "ID client", and not "paid" or "VALID".
bool is_named_id(const std::string& name) {
  static const std::regex kForm(R"((^|[^A-Za-z])(id|Id|ID)($|[^A-Za-z])|[a-z](Id|ID)$)");
  return std::regex_search(name, kForm);
}

/// A name that a count could have too, such as "order_number".
bool is_named_serial(const std::string& name) {
  static const std::regex kForm(
      R"(^index$|#|(^|[^a-z])(no|nr|num|number|code|key|pk|uid|idx|row|serial|ref)\.?$)");
  return std::regex_search(lower_case(name), kForm);
}

/// Whether sorted, distinct numbers lie so densely that measurements would almost surely have
/// repeated one, as birthdays do. Incomes are distinct only because they are few and far apart.
bool never_repeat_by_design(std::span<const double> sorted) {
  constexpr double kLogChance = -20;
  if (sorted.size() < 2 || sorted.back() - sorted.front() > 1e15) return false;
  std::int64_t step = 0;
  for (const double value : sorted)
    step = std::gcd(step, static_cast<std::int64_t>(value - sorted[0]));
  const double places = (sorted.back() - sorted.front()) / static_cast<double>(step) + 1;
  double chance = 0;
  for (std::size_t k = 0; k < sorted.size() && chance > kLogChance; ++k)
    chance += std::log1p(-static_cast<double>(k) / places);
  return chance <= kLogChance;
}

bool counts_the_rows(const TableColumn& cells, std::span<const std::size_t> rows) {
  return std::ranges::adjacent_find(rows, [&](std::size_t a, std::size_t b) {
           return cells.number(b) - cells.number(a) != static_cast<double>(b - a);
         }) == rows.end();
}

bool tells_classes_apart(const LabelledRows& data, const TableColumn& cells, double median) {
  std::array<ClassCounts, 2> halves;
  for (std::size_t i = 0; i < data.rows.size(); ++i)
    halves[cells.number(data.rows[i]) < median ? 0 : 1].add(data.class_of[i]);
  return halves[0].differs_from(halves[1]);
}

}  // namespace

ColumnRole role_of_whole_numbers(const LabelledRows& data, std::size_t column) {
  const TableColumn& cells = data.table.columns[column];
  std::vector<double> values;
  bool padded = false;
  for (const std::size_t row : data.rows) {
    if (!cells.is_number(row)) continue;
    values.push_back(cells.number(row));
    padded = padded || (!cells.all_text().empty() && is_padded(cells.text(row)));
  }
  const std::size_t count = values.size();
  const bool in_order = std::ranges::is_sorted(values);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const bool repeats = 10 * values.size() <= count;

  if (is_named_id(cells.name())) return repeats ? ColumnRole::Category : ColumnRole::Identifier;
  if (padded) {
    std::set<std::string> spellings;
    for (const std::size_t row : data.rows) {
      if (cells.is_number(row)) spellings.insert(key_of(cells.text(row)));
    }
    if (repeats || spellings.size() > values.size()) return ColumnRole::Category;
  }
  if (values.size() < count || values.front() < 0) return ColumnRole::Number;

  const bool dense = never_repeat_by_design(values);
  const bool same_width =
      std::floor(std::log10(values.front())) == std::floor(std::log10(values.back()));
  if (is_named_serial(cells.name()) && (dense || in_order || same_width || padded))
    return ColumnRole::Identifier;
  if (!dense) return ColumnRole::Number;
  if (counts_the_rows(cells, data.rows) || !tells_classes_apart(data, cells, values[count / 2]))
    return ColumnRole::Identifier;
  throw DataError(
      "{0}: {1} never repeats a value, like an id, and yet it predicts the label; use `drop` {2} "
      "if "
      "it is an id, or `numeric` {2} if it is a measurement",
      data.table.path, data.table.describe(column), column + 1);
}

}  // namespace svmip
