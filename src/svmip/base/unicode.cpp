#include "svmip/base/unicode.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <locale>

namespace svmip {
namespace {

using boost::locale::conv::utf_to_utf;

const std::locale& unicode_locale() {
  static const std::locale locale("C.UTF-8");
  return locale;
}

std::wstring widened(std::string_view text) {
  return utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

}  // namespace

bool is_utf8(std::string_view text) {
  return utf_to_utf<char>(text.data(), text.data() + text.size()) == text;  // It skips bad bytes.
}

std::string unicode_lower(std::string_view text) {
  return utf_to_utf<char>(boost::to_lower_copy(widened(text), unicode_locale()));
}

std::string unicode_upper(std::string_view text) {
  return utf_to_utf<char>(boost::to_upper_copy(widened(text), unicode_locale()));
}

}  // namespace svmip
