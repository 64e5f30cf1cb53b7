#include "svmip/base/outputs.hpp"

namespace svmip {

void Sources::add(const Sources& other) {
  paths.insert(paths.end(), other.paths.begin(), other.paths.end());
  if (other.open_to_all) return;
  group = open_to_all || group == other.group ? other.group : std::nullopt;
  open_to_all = false;
}

}  // namespace svmip
