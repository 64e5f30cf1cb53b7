#pragma once

#include "svmip/solve/external/driver.hpp"

namespace svmip {

struct ConvertOptions {
  bool lower_indicators = false;
  std::optional<double> big_m{};  ///< For indicator rows that the bounds give no M for.
  /// Lowers indicators and turns a maximisation round if this solver needs that, and refuses what
  /// it would still misread.
  std::optional<Driver> target{};
};

/// Writes an equivalent, portable model to `path` and returns it.
Model convert(Model model, const std::string& path, const ConvertOptions& options,
              Notices& notices);

}  // namespace svmip
