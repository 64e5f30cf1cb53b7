#include "svmip/data/spelling.hpp"

#include <algorithm>
#include <cmath>

#include "svmip/base/strings.hpp"
#include "svmip/base/unicode.hpp"

namespace svmip {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view unsigned_part(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

}  // namespace

bool is_usual_mark(std::string_view text) {
  return text.size() <= 4 && std::ranges::count(kUsualMarks, lower_case(text)) > 0;
}

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = lower_case(trim(text));
  const std::optional<double> number = parse_number(word);
  for (const int value : {0, 1}) {
    if (number == value || std::ranges::count(kTruthWords[value], word) > 0) return value == 1;
  }
  return std::nullopt;
}

std::optional<double> parse_cell(std::string_view cell, char decimal) {
  std::string respelled;
  if (decimal != '.') {
    if (contains(cell, ".")) return std::nullopt;
    respelled = cell;
    std::ranges::replace(respelled, decimal, '.');
    cell = respelled;
  }
  const std::optional<double> value = parse_number(cell);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

bool is_padded(std::string_view text) {
  return text.size() > 1 && text.front() == '0' && is_digits(text);
}

bool is_too_long(std::string_view text) {
  return unsigned_part(text).size() > 15 && is_digits(unsigned_part(text));
}

std::string key_of(std::string_view text) {
  const std::optional<double> value = parse_cell(text);
  const std::string_view digits = unsigned_part(text).substr(0, unsigned_part(text).find('.'));
  const bool whole = value && *value == std::floor(*value) && is_digits(digits) &&
                     !is_padded(digits) && !is_too_long(digits);
  return whole ? fmt::format("{}", *value + 0.0) : std::string(text);
}

std::string folded(std::string_view text) {
  std::string plain = unicode_folded(trim(text));
  if (const std::size_t last = plain.find_last_not_of('.'); last != std::string::npos)
    plain.resize(last + 1);
  return plain;
}

std::string loose_key_of(std::string_view text) {
  const std::optional<double> value = parse_cell(trim(text));
  return value ? fmt::format("{}", *value + 0.0) : folded(text);
}

}  // namespace svmip
