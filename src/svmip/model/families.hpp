// People write setup[f, p, t], and their modelling tools write 480 names. This goes back again.
#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// The rows, or the columns, whose names differ only in their indices.
struct Family {
  std::string name;  ///< With no index, and none of a tool's decoration.
  std::vector<std::size_t> members;
  /// False for names such as c1 and R207, which a tool gives to things that need not be alike.
  bool is_named = false;
};

/// Families in the order of their first members.
struct Partition {
  std::vector<Family> families;
  std::vector<std::uint32_t> places;  ///< For each row or column, that of its family.

  [[nodiscard]] const Family& of(std::size_t member) const { return families[places[member]]; }
  /// Null if there is none.
  [[nodiscard]] const Family* find(std::string_view name) const;
};

struct Families {
  explicit Families(const Model& model);

  [[nodiscard]] const Family& of(RowId id) const { return rows.of(index(id)); }
  [[nodiscard]] const Family& of(ColumnId id) const { return columns.of(index(id)); }

  Partition rows;
  Partition columns;
};

/// The words of a member's name that are not its family's.
std::vector<std::string_view> indices_of(std::string_view name, const Family& family);

}  // namespace svmip
