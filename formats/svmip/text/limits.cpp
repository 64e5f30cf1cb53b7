#include "svmip/text/limits.hpp"

#include "svmip/base/error.hpp"

namespace svmip {

void require_shallow(std::string_view json) {
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if ((c == '[' || c == '{') && ++depth > kDeepestJson)
      throw FileError("its lists and objects nest deeper than the limit of {}", kDeepestJson);
  }
}

}  // namespace svmip
