#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "svmip/base/message.hpp"

namespace svmip {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Replaces `words` with the runs of `text` between blanks.
void split_words(std::string_view text, std::vector<std::string_view>& words);
std::vector<std::string_view> split_words(std::string_view text);

/// The whole of `text` as a number, in any locale. "inf" and "nan" count as numbers.
std::optional<double> parse_number(std::string_view text);

/// The number as it reads once it is written with so many significant digits.
double with_digits(double value, int digits);

std::string join(const std::vector<std::string>& items, std::string_view separator);

/// "a, b, c and 7 more"
std::string list_some(const std::vector<std::string>& items, std::size_t most = 10);

/// Text from a file, cut short and without control characters, for use in a message.
std::string excerpt(std::string_view text);

}  // namespace svmip
