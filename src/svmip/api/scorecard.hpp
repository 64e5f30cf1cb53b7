#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

/// From a table of two classes to a rule whose card() has a few items with whole points, and a risk
/// for each total. It is svm-sq, with 5 points and two thresholds of a column unless `options` say
/// otherwise, and with C and the class weights chosen here. By default it takes at most 25 seconds.
///
///   const Result result = scorecard(Data::read("patients.csv"), {.require = {"age"}}, {.items =
///   4}); for (const auto& [name, points] : result.rule->card()->items) std::cout << name <<
///   points;
Result scorecard(const Data& data, const Options& options = {}, const ScorecardOptions& card = {},
                 const Settings& settings = {});

}  // namespace svmip
