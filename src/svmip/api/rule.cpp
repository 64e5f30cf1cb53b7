#include "svmip/api/rule.hpp"

#include "svmip/api/access.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

LinearFormula formula_of(const Rule& rule) {
  if (std::optional<LinearFormula> formula = rule.formula()) return std::move(*formula);
  throw InputError("only a linear rule for two classes has weights; use decision_value()");
}

}  // namespace

Rule Rule::load(const std::string& path) { return ApiAccess::rule(read_rule(path)); }

void Rule::save(const std::string& path) const { write_rule(*classifier_, path); }

std::string Rule::predict(const std::vector<double>& x) const {
  return classifier_->classes.all[predict_all(DenseView{x, x.size()}).rows.front().class_index]
      .name;
}

double Rule::decision_value(const std::vector<double>& x) const {
  return predict_all(DenseView{x, x.size()}).rows.front().value;
}

Predictions Rule::predict_all(const MatrixView& rows) const {
  const SparseMatrix x = scaled_rows(classifier_->preprocessing, rows);
  Predictions predictions;
  for (std::size_t i = 0; i < x.rows(); ++i)
    predictions.rows.push_back(classifier_->predict(x.row(i), &predictions.scores));
  return predictions;
}

Predictions Rule::predict_file(const std::string& path, const ReadOptions& options) const {
  std::string read;
  NoticeList notices;
  Predictions predictions = svmip::predict(
      *classifier_,
      read_like(classifier_->preprocessing, path, options, read, classifier_->inputs_used()),
      notices);
  predictions.read = std::move(read);
  predictions.notices = std::move(notices);
  return predictions;
}

void Rule::save_predictions(const Predictions& predictions, const std::string& path) const {
  OutputFile out(path);
  out << "label,decision_value\n";
  for (const Prediction& row : predictions.rows)
    out << csv_cell(classifier_->classes.all.at(row.class_index).name) << "," << row.value << "\n";
  out.commit();
}

const std::string& Rule::formulation() const { return classifier_->formulation; }

double Rule::c() const { return classifier_->c; }

std::vector<std::string> Rule::classes() const { return classifier_->classes.names(); }

std::vector<std::string> Rule::describe(std::size_t most_terms) const {
  std::vector<std::string> formulas;
  for (const PairRule& pair : classifier_->pairs)
    formulas.push_back(join(svmip::describe(pair, *classifier_, most_terms), "\n"));
  return formulas;
}

std::optional<LinearFormula> Rule::formula() const {
  const DecisionRule& first = classifier_->pairs.front().rule;
  if (classifier_->pairs.size() > 1 || !first.kernel.is_linear()) return std::nullopt;
  return in_data_units(first, classifier_->preprocessing);
}

std::vector<std::string> Rule::feature_names() const {
  return classifier_->preprocessing.feature_names();
}

std::vector<double> Rule::weights() const { return formula_of(*this).weights; }

double Rule::intercept() const { return formula_of(*this).intercept; }

}  // namespace svmip
