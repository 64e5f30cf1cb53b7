#include "svmip/base/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace svmip {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Text that is not UTF-8 stays as it is.
std::string mapped(std::string_view text, int options, utf8proc_custom_func each = nullptr) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(bytes_of(text), std::ssize(text), &result,
                          static_cast<utf8proc_option_t>(options), each, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, {}) >= 0;
}

std::string unicode_folded(std::string_view text) {
  return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

std::string unicode_lower(std::string_view text) {
  return mapped(text, 0,
                [](utf8proc_int32_t letter, void* /*data*/) { return utf8proc_tolower(letter); });
}

std::string unicode_upper(std::string_view text) {
  return mapped(text, 0,
                [](utf8proc_int32_t letter, void* /*data*/) { return utf8proc_toupper(letter); });
}

}  // namespace svmip
