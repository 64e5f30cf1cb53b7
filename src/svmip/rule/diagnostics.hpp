#pragma once

#include "svmip/data/examples.hpp"
#include "svmip/rule/classifier.hpp"

namespace svmip {

/// `values`, unless empty, are a two-class rule's decision values, which saves computing them.
Diagnostics diagnose(const Classifier& classifier, const Examples& examples,
                     std::span<const double> values = {});

/// The same for each level of a column of the table that the examples came from.
std::vector<Diagnostics> diagnose_groups(const Classifier& classifier, const Examples& examples,
                                         const Table& table, std::string_view by);

}  // namespace svmip
