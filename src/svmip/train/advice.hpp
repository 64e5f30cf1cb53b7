#pragma once

#include "svmip/data/preprocessing.hpp"
#include "svmip/rule/classifier.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
/// They advise nothing that the preprocessing shows to have been tried.
void advise(const Problem& problem, const Preprocessing& tried, std::span<const double> scores,
            Outcome& outcome);

/// Warns of a rule that does little better than a constant on its own training examples.
void advise_if_weak(const Classifier& classifier, const Diagnostics& figures, NoticeList& notices);

}  // namespace svmip
