#pragma once

#include "svmip/mps/context.hpp"

namespace svmip {

/// A line under SOS or SETS. A heading is "S1 [SOS] [NAME] [PRIORITY]", and a member
/// "[SET] COLUMN [WEIGHT]", "[SET] COLUMN:WEIGHT" or two of the first kind. False if it starts a
/// kind of set that svmip cannot hold.
bool read_set_line(MpsContext& context);

void add_set_member(MpsContext& context, ColumnId column, std::optional<double> weight);

}  // namespace svmip
