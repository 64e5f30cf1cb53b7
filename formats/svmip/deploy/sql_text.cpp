#include "svmip/deploy/sql_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "svmip/base/strings.hpp"

namespace svmip::sql {
namespace {

/// Each + is a level of nesting.
constexpr std::size_t kMostTermsInASum = 100;
constexpr std::size_t kMostKeysInACase = 40;

using Values = std::map<std::string, double>;

std::string within(char mark, std::string_view value) {
  std::string result(1, mark);
  for (const char c : value) result.append(c == mark ? 2 : 1, c);
  return result + mark;
}

/// The UTF-8 character at this place, from 1, or nothing beyond the end.
std::string character_at(std::string_view key, std::size_t place) {
  std::string found;
  for (const char c : key) {
    if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80U && place-- == 0) break;
    if (place == 0) found += c;
  }
  return found;
}

std::map<std::string, Values> by_character(const Values& values, std::size_t place) {
  std::map<std::string, Values> groups;
  for (const auto& entry : values) groups[character_at(entry.first, place)].insert(entry);
  return groups;
}

/// The place whose character splits the keys most evenly, or 0 if none splits them well.
std::size_t best_place(const Values& values) {
  constexpr std::size_t kLastPlace = 64;
  std::size_t best = 0;
  std::size_t least = values.size() * 3 / 4;
  for (std::size_t place = 1; place <= kLastPlace; ++place) {
    std::map<std::string, std::size_t> counts;
    std::size_t largest = 0;
    for (const auto& [key, value] : values)
      largest = std::max(largest, ++counts[character_at(key, place)]);
    if (largest < least) best = place;
    least = std::min(least, largest);
  }
  return best;
}

}  // namespace

std::string text(std::string_view value) { return within('\'', value); }

std::string number(double value) {
  const std::string digits = fmt::format("{}", value + 0.0);
  // The exponent keeps DuckDB from taking it as a decimal, whose digits are limited.
  return fmt::format(fmt::runtime(value < 0 ? "({}{})" : "{}{}"), digits,
                     contains(digits, "e") ? "" : "e0");
}

std::string name(std::string_view value) { return within('"', value); }

std::string column(std::string_view heading) { return fmt::format("data.{}", name(heading)); }

std::string as_double(std::string_view expression) {
  return fmt::format("CAST({} AS DOUBLE PRECISION)", expression);
}

std::string sum(std::span<const std::string> terms) {
  if (terms.size() <= kMostTermsInASum) return fmt::format("{}", fmt::join(terms, "\n  + "));
  return fmt::format("({})\n  + ({})", sum(terms.first(terms.size() / 2)),
                     sum(terms.subspan(terms.size() / 2)));
}

std::string is_among(std::string_view expression, std::span<const std::string_view> words) {
  return fmt::format("REPLACE({0}, ',' || {1} || ',', '') <> {0}",
                     text(fmt::format(",{},", fmt::join(words, ","))), expression);
}

std::string look_up(std::string_view key, const Values& values) {
  const std::size_t place = values.size() > kMostKeysInACase ? best_place(values) : 0;
  std::string cases;
  if (place == 0) {
    for (const auto& [each, value] : values)
      cases += fmt::format(" WHEN {} THEN {}", text(each), number(value));
    return fmt::format("CASE {}{} ELSE 0e0 END", key, cases);
  }
  for (const auto& [character, group] : by_character(values, place))
    cases += fmt::format("\n    WHEN {} THEN {}", text(character), look_up(key, group));
  return fmt::format("CASE SUBSTR({}, {}, 1){} ELSE 0e0 END", key, place, cases);
}

}  // namespace svmip::sql
