#include "svmip/text/limits.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "svmip/base/error.hpp"

namespace svmip {

void require_shallow(std::string_view json) {
  const auto discard = [](int depth, nlohmann::json::parse_event_t /*event*/,
                          nlohmann::json& /*value*/) {
    if (std::cmp_greater(depth, kDeepestJson))
      throw FileError("its lists and objects nest deeper than the limit of {}", kDeepestJson);
    return false;
  };
  [[maybe_unused]] const nlohmann::json nothing = nlohmann::json::parse(json, discard, false);
}

}  // namespace svmip
