#pragma once

#include "svmip/model/model.hpp"

class CbcModel;

namespace svmip {

enum class CbcEffort { Full, Brief };

/// Gives a search those cuts, heuristics and shortcuts of the cbc program that suit the model and
/// cannot cut off its optimum. Cbc's preprocessing can, so it runs only within the heuristics.
void choose_tactics(const Model& model, CbcEffort effort, bool has_point, CbcModel& search);

}  // namespace svmip
