// An audit's findings in files, for a project's continuous integration.
#pragma once

#include <map>
#include <span>

#include "svmip/base/message.hpp"
#include "svmip/base/results.hpp"

namespace svmip {

/// The findings that an earlier audit had, by code and family, so that new data changes nothing.
class Baseline {
 public:
  Baseline() = default;
  /// From that audit's JSON.
  explicit Baseline(const std::string& path);

  /// It does not accept one that has become graver.
  [[nodiscard]] bool accepts(const Finding& finding) const;

 private:
  std::map<std::pair<std::string, std::optional<std::string>>, Severity> gravest_;
};

/// SARIF 2.1.0, for the model at this path.
std::string format_sarif(const std::string& path, std::span<const Finding> findings,
                         const OptionNamer& namer);

}  // namespace svmip
