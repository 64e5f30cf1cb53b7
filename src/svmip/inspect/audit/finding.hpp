#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/numeric.hpp"
#include "svmip/base/results.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/model/families.hpp"
#include "svmip/modelfile/model_file.hpp"

namespace svmip {

/// Where a finding is. It does not own its name.
struct Site {
  enum class Kind { Other, Line, Row, Column, Set };

  Site(const char* word) : name(word) {}  // NOLINT(google-explicit-constructor)
  Site(Kind own_kind, std::string_view own_name, std::optional<std::size_t> position = {})
      : kind(own_kind), name(own_name), at(position) {}

  /// "row 'c1'", "line 12" or "model"
  [[nodiscard]] std::string text() const;

  Kind kind = Kind::Other;
  std::string_view name;
  std::optional<std::size_t> at;  ///< The line, or the position in the model if that is known.
};

inline Site row_place(std::string_view name) { return {Site::Kind::Row, name}; }
inline Site set_place(std::string_view name) { return {Site::Kind::Set, name}; }
inline Site column_place(std::string_view name) { return {Site::Kind::Column, name}; }
inline Site line_place(std::size_t line) {
  return line == 0 ? "file" : Site(Site::Kind::Line, "", line);
}
inline Site place_of(const Model& model, RowId id) {
  return {Site::Kind::Row, model.row(id).name, index(id)};
}
inline Site place_of(const Model& model, ColumnId id) {
  return {Site::Kind::Column, model.column(id).name, index(id)};
}

/// Keeps every error and warning, and one note of each kind for each family.
class Findings {
 public:
  /// With no families, the findings have none.
  explicit Findings(const ModelFile& file, const Families* families = nullptr)
      : file_(file), families_(families) {}

  void add(const Check& check, const Site& place, std::optional<double> value, std::string message);
  /// Counts a note that would not be kept, and so needs no message. False if it must be added.
  bool count_note(const Check& check, const Family& family);

  [[nodiscard]] std::size_t count(Severity severity) const {
    return by_severity_[static_cast<std::size_t>(severity)];
  }
  /// By severity, and then by code and family in the order in which those first came.
  std::vector<Finding> take();

 private:
  struct Group {
    std::size_t count = 0;
    std::vector<Finding> findings;
  };
  using Key = std::tuple<Severity, std::string_view, const Family*>;

  std::size_t position_of(const Site& place);

  const ModelFile& file_;
  const Families* families_;
  std::map<Key, std::size_t> places_;
  std::vector<Group> groups_;
  std::array<std::size_t, 3> by_severity_{};
  std::unordered_map<std::string_view, std::size_t> rows_by_name_;
  std::unordered_map<std::string_view, std::size_t> columns_by_name_;
};

/// Whether a is above b by more than rounding.
inline bool above(double a, double b) {
  return a > b + kNegligible * (1 + std::min(std::abs(a), std::abs(b)));
}

}  // namespace svmip

template <>
struct fmt::formatter<svmip::Site> : formatter<string_view> {
  auto format(const svmip::Site& place, format_context& context) const {
    return formatter<string_view>::format(place.text(), context);
  }
};
