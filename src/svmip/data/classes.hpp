#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "svmip/base/error.hpp"
#include "svmip/base/options.hpp"
#include "svmip/data/table.hpp"

namespace svmip {

struct Class {
  std::string name;               ///< What a prediction of this class is called.
  std::vector<std::string> keys;  ///< The labels that belong to it, as table keys.
};

/// The classes in ascending order of label. Of two, the second is the positive one.
struct Classes {
  std::vector<Class> all;
  /// Whether the first class takes every label that no class lists, as under --positive.
  bool first_takes_rest = false;

  [[nodiscard]] std::size_t size() const { return all.size(); }
  [[nodiscard]] std::optional<std::size_t> find(const std::string& key) const;
  /// The same, but only for a label that training saw.
  [[nodiscard]] std::optional<std::size_t> find_listed(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

inline constexpr std::size_t kMostClasses = 100;

/// The classes of a label column in the given rows, all of which have a label. `positive`, unless
/// empty, lists the labels that stand against the rest. Refuses one class, and a column that looks
/// continuous.
Classes find_classes(const Table& table, std::size_t column, std::span<const std::size_t> rows,
                     const Columns& options);

}  // namespace svmip
