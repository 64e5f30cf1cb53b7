#pragma once

#include "svmip/rule/classifier.hpp"

namespace svmip {

/// A model file for LIBSVM's svm-predict, on features in the data's own units. Throws InputError,
/// naming the cause, for a rule that LIBSVM cannot express.
std::string format_libsvm_model(const Classifier& classifier, NoticeList& notices);

}  // namespace svmip
