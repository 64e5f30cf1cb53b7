// A model's parts as a person reads them, in its own names.
#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// "x + 2 y >= 10", with any indicator in front.
std::string row_text(const Model& model, RowId id, const Row& sides);
/// "SOS1(x, y)"
std::string set_text(const Model& model, const OrderedSet& set);
/// "integer in [0, 4]", or "0 or in [5, 10]".
std::string domain_text(const Model& model, ColumnId id);

}  // namespace svmip
