#pragma once

#include "svmip/base/deadline.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// Something that a conflict may have or lack.
struct Member {
  enum class Kind { Row, Set, Semi, Lower, Upper };

  Kind kind = Kind::Row;
  std::size_t at = 0;  ///< The position of its row, its set or its column.

  [[nodiscard]] bool is_of_column() const { return kind >= Kind::Semi; }
  // NOLINTNEXTLINE(modernize-use-nullptr): the zero is in the code that the compiler writes.
  auto operator<=>(const Member&) const = default;
};

/// In ascending order.
using Members = std::vector<Member>;

/// The model that some members make, with no objective and no column that they do not mention.
struct Submodel {
  Submodel(const Model& whole, Members chosen);

  Members members;
  Members local;  ///< The same, by their positions in `model`.
  Model model;
};

/// These rows and sets, with the bounds of all their columns and of any further ones.
Members with_bounds(const Model& model, Members members, std::vector<ColumnId> columns = {});

struct Circuit {
  Members members;
  Members needed;  ///< Without any one of these, the others can be met.
};

/// Members whose linear relaxation is irreducibly infeasible, as far as Clp can tell: the support
/// of a vertex of the Farkas multipliers (Gleeson and Ryan, 1990). Empty if it finds none.
Circuit find_circuit(const Model& model, Members members, const Deadline& deadline);

/// Those of the members' rows that are still needed once all their columns' bounds may be used, as
/// far as a few linear programs can tell. They come with those bounds.
Members with_fewer_rows(const Model& model, Members members, const Deadline& deadline);

}  // namespace svmip
