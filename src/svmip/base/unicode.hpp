#pragma once

#include <string>
#include <string_view>

namespace svmip {

bool is_utf8(std::string_view text);

/// Of UTF-8 text in any alphabet. For keywords, lower_case is quicker.
std::string unicode_lower(std::string_view text);
std::string unicode_upper(std::string_view text);

}  // namespace svmip
