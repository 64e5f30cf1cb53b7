#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "svmip/base/error.hpp"
#include "svmip/base/options.hpp"
#include "svmip/data/levels.hpp"
#include "svmip/data/table.hpp"

namespace svmip {

struct Class {
  std::string name;               ///< What a prediction of this class is called.
  std::vector<std::string> keys;  ///< The labels that belong to it.
};

/// The classes in ascending order of label. Of two, the second is the positive one.
class Classes {
 public:
  Classes() = default;
  /// With `first_takes_rest`, the first class takes every label that no class lists.
  explicit Classes(std::vector<Class> all, bool first_takes_rest = false);

  [[nodiscard]] const std::vector<Class>& all() const { return all_; }
  [[nodiscard]] const std::string& name(std::size_t k) const { return all_[k].name; }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] bool first_takes_rest() const { return first_takes_rest_; }

  /// The class of a label, which may be spelt as for a category's level.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& label) const;
  /// The same, but only for a label that training saw.
  [[nodiscard]] std::optional<std::size_t> find_listed(const std::string& label) const;
  [[nodiscard]] bool is_missing(const TableColumn& labels, std::size_t row) const {
    return labels.looks_missing(row) && !find_listed(labels.text(row));
  }

 private:
  std::vector<Class> all_;
  bool first_takes_rest_ = false;
  Levels labels_;
  std::vector<std::size_t> class_of_label_;
};

inline constexpr std::size_t kMostClasses = 100;

/// The classes of a label column in the given rows, all of which have a label. `positive`, unless
/// empty, lists the labels that stand against the rest. Refuses one class, and a column that looks
/// continuous.
Classes find_classes(const Table& table, std::size_t column, std::span<const std::size_t> rows,
                     const Columns& options);

}  // namespace svmip
