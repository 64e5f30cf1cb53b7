#pragma once

#include "svmip/data/examples.hpp"
#include "svmip/rule/classifier.hpp"

namespace svmip {

/// `values`, unless empty, are a two-class rule's decision values, which saves computing them.
Diagnostics diagnose(const Classifier& classifier, const Examples& examples,
                     std::span<const double> values = {});

}  // namespace svmip
