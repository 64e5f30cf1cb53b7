// A cast to text is the only thing that every database allows on every type, so each test is on
// that.
#include "svmip/deploy/sql_cells.hpp"

#include <algorithm>

#include "svmip/base/strings.hpp"
#include "svmip/base/unicode.hpp"
#include "svmip/deploy/sql_text.hpp"

namespace svmip::sql {
namespace {

/// A level that only its very name matches has a blank before its key, as no other key has.
constexpr std::string_view kExact = " ";

/// A missing cell that has an item of its own is read as this, which no value may be.
constexpr double kMarkOfMissing = 10 * kLargestValue;

std::vector<std::string> spellings_of_number(double value) {
  return {fmt::format("{}", value + 0.0), fmt::format("{:.15g}", value + 0.0)};
}

class Cell {
 public:
  Cell(const InputColumn& input, const MissingMarks& marks)
      : input_(input),
        marks_(marks),
        column_(column(input.heading.empty() ? input.name : input.heading)),
        text_(fmt::format("CAST({} AS TEXT)", column_)),
        word_(fmt::format("LOWER(TRIM({}))", text_)) {}

  [[nodiscard]] std::string value() const {
    const bool truth = input_.type == ColumnType::Truth;
    const std::string fill = number(input_.items.marks_missing() ? kMarkOfMissing : input_.fill);
    std::string cases = marks_ ? when(is_own_mark(), fill) : "";
    // PostgreSQL casts no BOOLEAN to a number.
    cases += when(seems_a_number(), as_double(truth ? text_ : column_));
    if (truth)
      cases += when(is_among(word_, kTruthWords[1]), "1e0") +
               when(is_among(word_, kTruthWords[0]), "0e0");
    return fmt::format("CASE{}{} END", cases, when(is_usual_mark(), fill));
  }

  [[nodiscard]] std::string key() const {
    const Levels& levels = input_.levels;
    const std::vector<std::string> fills = keys_of(levels, static_cast<std::size_t>(input_.fill));
    const std::string fill = text(fills.empty() ? kExact : fills.front());
    std::vector<std::string> exact;
    bool numeric = levels.are_truth_values();
    bool padded = false;
    for (std::size_t k = 0; k < levels.size(); ++k) {
      const std::string& level = levels.names()[k];
      padded |= level != trim(level);
      numeric |= levels.matches_loosely(k) && parse_cell(trim(level));
      for (const std::string& each : keys_of(levels, k)) {
        if (each.starts_with(kExact)) exact.push_back(text(each.substr(kExact.size())));
      }
    }
    const std::string as_written = padded ? text_ : fmt::format("TRIM({})", text_);
    std::string cases = marks_ ? when(is_own_mark(), fill) : "";
    if (!exact.empty())
      cases += when(fmt::format("{} IN ({})", as_written, join(exact, ", ")),
                    fmt::format("{} || {}", text(kExact), as_written));
    if (!marks_) cases += when(is_usual_mark(), fill);
    if (numeric)  // SQLite and DuckDB write 1.0 for 1, and SQLite 1.0e-05 for 1e-05.
      cases += when(is_a_number(),
                    fmt::format("RTRIM(REPLACE(CAST({} + 0 AS TEXT) || 'e', '.0e', 'e'), 'e')",
                                as_double(text_)));
    return fmt::format("CASE{}\n    ELSE RTRIM({}, '.') END", cases, word_);
  }

 private:
  static std::string when(std::string_view test, std::string_view result) {
    return fmt::format("\n    WHEN {} THEN {}", test, result);
  }

  /// It is quick, and leaves the rest to the cast. SQLite's cast never fails, so there, where '1'
  /// is not 1, every character is tested.
  [[nodiscard]] std::string seems_a_number() const {
    return fmt::format(
        "'1' = 1 AND REPLACE('+-.0123456789', SUBSTR(LTRIM({0}), 1, 1), '') <> '+-.0123456789'\n"
        "      OR '1' <> 1 AND LTRIM(NULLIF(LTRIM({0}, ' +-.'), ''), '0123456789.eE+- ') = ''",
        text_);
  }

  /// It is exact, for cells that may as well be codes such as 1-3, 2e or one of 16 digits.
  [[nodiscard]] std::string is_a_number() const {
    const std::string digits = fmt::format("LTRIM({}, '+-')", word_);
    return fmt::format(
        "(TRIM({0}, '0123456789') IN ('', '.') AND {0} NOT IN ('', '.')\n"
        "      OR LTRIM(LTRIM(TRIM({0}, '0123456789'), '.'), '0123456789') IN ('e', 'e+', 'e-') "
        "AND LTRIM({0}, '.') NOT LIKE 'e%'\n"
        "        AND LENGTH({0}) - LENGTH(RTRIM({0}, '0123456789')) IN (1, 2))\n"
        "      AND LENGTH({1}) - LENGTH({0}) < 2 "
        "AND LENGTH({0}) - LENGTH(LTRIM({0}, '0123456789')) < 16",
        digits, word_);
  }

  /// Without those that are levels. A NaN is missing whatever the marks are.
  [[nodiscard]] std::string is_usual_mark() const {
    std::vector<std::string_view> words{""};
    for (const std::string_view mark : kUsualMarks) {
      if ((!marks_ || mark == "nan") && !input_.levels.find(std::string(mark)))
        words.push_back(mark);
    }
    return is_among(fmt::format("COALESCE({}, '')", word_), words);
  }

  [[nodiscard]] std::string is_own_mark() const {
    std::string test = fmt::format("COALESCE(TRIM({}), '') = ''", text_);
    for (const std::string& mark : marks_.value()) {
      const std::optional<double> value = parse_cell(mark);
      test += value ? fmt::format(" OR CASE WHEN {} THEN {} END = {}", is_a_number(),
                                  as_double(text_), number(*value))
                    : fmt::format(" OR TRIM({}) = {}", text_, text(mark));
    }
    return test;
  }

  const InputColumn& input_;
  const MissingMarks& marks_;
  std::string column_;
  std::string text_;
  std::string word_;
};

}  // namespace

std::string read_cell(const InputColumn& input, const MissingMarks& marks) {
  const Cell cell(input, marks);
  return input.is_category() ? cell.key() : cell.value();
}

std::string item_of(std::string_view cell, const Thresholds& items, std::size_t k) {
  const std::string missing = fmt::format("{} = {}", cell, number(kMarkOfMissing));
  if (k == items.cuts().size())
    return fmt::format("CASE WHEN {} THEN 1 WHEN {} IS NOT NULL THEN 0 END", missing, cell);
  const double cut = items.cuts()[k];
  const int above = k < items.below() ? 0 : 1;
  return fmt::format(
      "CASE{} WHEN {} >= {}{} THEN {} WHEN {} IS NOT NULL THEN {} END",
      items.marks_missing() ? fmt::format(" WHEN {} THEN 0", missing) : "", cell, number(cut),
      items.as_float(k) == cut ? "" : fmt::format(" OR {} = {}", cell, number(items.as_float(k))),
      above, cell, 1 - above);
}

std::vector<std::string> keys_of(const Levels& levels, std::size_t level) {
  const std::string& own = levels.names()[level];
  const std::string_view stem = trim(own).substr(0, trim(own).find_last_not_of('.') + 1);
  std::vector<std::string> keys;
  if (own.empty()) return keys;
  if (is_too_long(own.substr(0, own.find('.')))) return {own};
  if (!levels.matches_loosely(level) || stem.empty()) {
    keys = {fmt::format("{}{}", kExact, own)};
    if (key_of(own + ".0") == own) keys.push_back(keys.front() + ".0");
  } else if (const std::optional<double> value = parse_cell(trim(own))) {
    keys = spellings_of_number(*value);
  } else {
    // SQLite changes the case of ASCII letters alone, so the usual other spellings are listed.
    keys = {lower_case(stem), unicode_lower(stem), lower_case(unicode_upper(stem)), folded(own)};
  }
  if (levels.are_truth_values()) {
    const int truth = truth_of(own) == true ? 1 : 0;
    keys.insert(keys.end(), kTruthWords[truth].begin(), kTruthWords[truth].end());
    keys.push_back(std::to_string(truth));
  }
  return keys;
}

}  // namespace svmip::sql
