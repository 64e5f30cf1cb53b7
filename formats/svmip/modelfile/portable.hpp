#pragma once

#include <optional>
#include <string_view>

#include "svmip/base/error.hpp"
#include "svmip/modelfile/model_file.hpp"

namespace svmip {

/// Whether HiGHS takes a line of MPS that starts with this name for a section's heading.
bool looks_like_section(std::string_view name);

/// Whether every solver reads this name as itself in the format.
bool is_safe_name(std::string_view name, ModelFormat format);

/// An equivalent model that every solver reads alike in the format. Unsafe names are repaired, an
/// objective constant moves to a new last column fixed at 1, and a ranged row that the format
/// cannot state exactly becomes two. The first columns keep their places, and the sense stays.
/// Rows keep their roles only up to `last_role`.
Model make_portable(const Model& model, ModelFormat format, NoticeList& notices,
                    RowRole last_role = RowRole::Ordinary);

/// A ranged row as MPS states it: one side as the right-hand side, and the distance to the other.
struct MpsRange {
  bool from_lower = true;
  double range = 0;
};

/// Empty if no such pair gives back both sides exactly.
std::optional<MpsRange> exact_range(const Row& row);

}  // namespace svmip
