#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "svmip/base/strings.hpp"

namespace svmip {

/// Whether a line keeps blank all the gaps between the six fields of fixed MPS.
inline bool fits_fixed_layout(std::string_view line) {
  for (const std::size_t gap : {0, 3, 12, 13, 22, 23, 36, 37, 38, 47, 48}) {
    if (gap < line.size() && line[gap] != ' ') return false;
  }
  return !contains(line, "\t");
}

/// Whether Coin, unless told FREE, takes two short words of this line for one name.
inline bool looks_fixed_to_coin(std::string_view line) {
  return line.size() > 4 && line[4] != ' ' && (line.size() <= 12 || line[12] == ' ') &&
         contains(trim(line.substr(4, 8)), " ");
}

/// The fields that a line of the fixed layout fills. Names in them may hold spaces.
inline std::vector<std::string_view> fixed_fields(std::string_view line) {
  constexpr std::array<std::size_t, 7> kStarts{1, 4, 14, 24, 39, 49, 61};
  std::vector<std::string_view> fields;
  for (std::size_t k = 0; k + 1 < kStarts.size() && kStarts[k] < line.size(); ++k) {
    const std::string_view field = trim(line.substr(kStarts[k], kStarts[k + 1] - kStarts[k]));
    if (!field.empty()) fields.push_back(field);
  }
  return fields;
}

/// CPLEX widens the fields for long names, and keeps two blanks between them. A `typed` line starts
/// with a word such as UP.
inline std::vector<std::string_view> wide_fields(std::string_view line, bool typed) {
  std::vector<std::string_view> fields;
  for (line = trim(line); !line.empty(); line = trim(line.substr(fields.back().size())))
    fields.push_back(line.substr(0, line.find(typed && fields.empty() ? " " : "  ")));
  return fields;
}

}  // namespace svmip
