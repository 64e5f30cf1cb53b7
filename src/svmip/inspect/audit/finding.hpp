#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/named.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/base/results.hpp"

namespace svmip {

/// Keeps the first few findings of each kind, or only the first harmless one, and counts the rest.
class Findings {
 public:
  static constexpr std::size_t kMostOfAKind = 10;

  void add(const Check& check, std::string place, std::optional<double> value,
           std::string message) {
    ++by_severity_[static_cast<std::size_t>(check.severity)];
    if (++counts_[check.code] <= (check.severity == Severity::Info ? 1 : kMostOfAKind))
      shown_.push_back({check, std::move(place), value, std::move(message)});
  }

  [[nodiscard]] const std::vector<Finding>& shown() const { return shown_; }
  /// By code, shown or not.
  [[nodiscard]] const std::map<std::string_view, std::size_t>& counts() const { return counts_; }
  [[nodiscard]] std::size_t count(Severity severity) const {
    return by_severity_[static_cast<std::size_t>(severity)];
  }

 private:
  std::vector<Finding> shown_;
  std::map<std::string_view, std::size_t> counts_;
  std::array<std::size_t, 3> by_severity_{};
};

/// Whether a is above b by more than rounding.
inline bool above(double a, double b) {
  return a > b + kNegligible * (1 + std::min(std::abs(a), std::abs(b)));
}

inline std::string row_place(std::string_view name) {
  return fmt::format("row '{}'", excerpt(name));
}
inline std::string set_place(std::string_view name) {
  return fmt::format("set '{}'", excerpt(name));
}
inline std::string column_place(std::string_view name) {
  return fmt::format("column '{}'", excerpt(name));
}

}  // namespace svmip
