// deploy/ writes a rule for programs other than svmip.
#pragma once

#include "svmip/rule/classifier.hpp"

namespace svmip {

/// One SELECT over a table named data, whose columns may hold numbers or text. It gives the `id`
/// column if there is one, decision_value, label, and for two calibrated classes probability.
/// Throws InputError for a kernel.
std::string format_sql(const Classifier& classifier, const std::optional<std::string>& id);

}  // namespace svmip
