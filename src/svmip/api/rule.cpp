#include "svmip/api/rule.hpp"

#include "svmip/api/access.hpp"
#include "svmip/rulefile/rule_file.hpp"

namespace svmip {
namespace {

LinearFormula formula_of(const Classifier& classifier) {
  if (classifier.pairs.size() > 1 || !classifier.pairs.front().rule.kernel.is_linear())
    throw InputError("only a linear rule for two classes has weights; use decision_value()");
  return in_data_units(classifier.pairs.front().rule, classifier.preprocessing);
}

Prediction prediction_for(const Classifier& classifier, const std::vector<double>& x) {
  return classifier.predict(scaled_row(classifier.preprocessing, x).row(0));
}

}  // namespace

Rule Rule::load(const std::string& path) { return ApiAccess::rule(read_rule(path)); }

void Rule::save(const std::string& path) const { write_rule(*classifier_, path); }

std::string Rule::predict(const std::vector<double>& x) const {
  return classifier_->classes.all[prediction_for(*classifier_, x).class_index].name;
}

double Rule::decision_value(const std::vector<double>& x) const {
  return prediction_for(*classifier_, x).value;
}

std::vector<std::string> Rule::feature_names() const {
  return classifier_->preprocessing.feature_names();
}

std::vector<double> Rule::weights() const { return formula_of(*classifier_).weights; }

double Rule::intercept() const { return formula_of(*classifier_).intercept; }

}  // namespace svmip
