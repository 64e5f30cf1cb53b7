#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "svmip/modelfile/model_file.hpp"

namespace svmip {

/// Collects what a reader meets, in any order, and makes a ModelFile of it.
class ModelBuilder {
 public:
  ModelBuilder(std::string path, ModelFormat format);

  Model& model() { return file_.model; }
  Row& row(RowId id) { return rows_[index(id)]; }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  [[nodiscard]] std::optional<ColumnId> find_column(std::string_view name) const;
  [[nodiscard]] std::optional<RowId> find_row(std::string_view name) const;
  /// The column of this name, added if it is new.
  ColumnId column(std::string_view name);
  /// A name that is taken is noted, and goes on meaning the first row.
  RowId add_row(Row row, std::size_t line);
  void add_entry(RowId row, ColumnId column, double value) {
    entries_.push_back({row, column, value});
  }
  void add_quadratic(QuadraticTerm term) { quadratic_.push_back(term); }
  void add_indicator(Indicator indicator) { indicators_.push_back(indicator); }
  void note(Trait trait, std::size_t line, std::string_view subject = {});

  ModelFile finish();

 private:
  struct Entry {
    RowId row;
    ColumnId column;
    double value;
  };
  struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const {
      return std::hash<std::string_view>()(name);
    }
  };
  template <typename Id>
  using NameMap = std::unordered_map<std::string, Id, NameHash, std::equal_to<>>;

  ModelFile file_;
  std::vector<Row> rows_;
  std::vector<Entry> entries_;
  std::vector<QuadraticTerm> quadratic_;
  std::vector<Indicator> indicators_;
  NameMap<ColumnId> column_ids_;
  NameMap<RowId> row_ids_;
  mutable std::size_t last_found_ = 0;
  bool has_duplicate_rows_ = false;
};

/// A bound or right-hand side as readers take it.
inline double as_bound(double value) {
  return std::abs(value) >= kInfiniteBound ? std::copysign(kInfinity, value) : value;
}

}  // namespace svmip
