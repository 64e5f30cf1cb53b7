#include "svmip/api/rule.hpp"

#include "svmip/api/access.hpp"
#include "svmip/api/blocks.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/deploy/libsvm_model.hpp"
#include "svmip/deploy/markdown.hpp"
#include "svmip/deploy/sql.hpp"
#include "svmip/lp/writer.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/rule/scorecard.hpp"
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

std::string Rule::to_json() const { return format_rule(*classifier_); }

Rule Rule::from_json(std::string text) {
  InputFile input = InputFile::from_text("the rule", std::move(text));
  return ApiAccess::rule(read_rule(input));
}

std::string Rule::predict(const std::vector<double>& x) const {
  return classifier_->classes.name(predict_all(DenseView{x, x.size()}).rows.front().class_index);
}

double Rule::decision_value(const std::vector<double>& x) const {
  return predict_all(DenseView{x, x.size()}).rows.front().value;
}

Predictions Rule::predict_all(const MatrixView& rows) const {
  return classifier_->predict(scaled_rows(classifier_->preprocessing, rows));
}

Predictions Rule::predict_frame(const Frame& frame) const {
  NoticeList notices;
  Predictions predictions =
      svmip::predict(*classifier_, table_like(classifier_->preprocessing, frame), notices);
  predictions.notices = std::move(notices);
  return predictions;
}

Predictions Rule::predict_file(const std::string& path, const ReadOptions& options,
                               std::optional<double> threshold) const {
  std::string read;
  NoticeList notices;
  Predictions predictions =
      svmip::predict(*with_threshold(threshold).classifier_,
                     read_like(classifier_->preprocessing, classifier_->classes, path, options,
                               read, classifier_->inputs_used()),
                     notices);
  predictions.read = std::move(read);
  predictions.notices = std::move(notices);
  return predictions;
}

void Rule::save_predictions(const Predictions& predictions, const std::string& path) const {
  OutputFile out(path, FileKind::Predictions, predictions.sources);
  const std::vector<std::string> names = classes();
  // Of two classes, only the positive one gets a column.
  const std::size_t first = predictions.probabilities.empty() ? names.size()
                            : names.size() == 2               ? 1
                                                              : 0;
  if (!predictions.ids.empty()) out << csv_cell(predictions.id_name) << ",";
  out << "label,decision_value";
  for (std::size_t k = first; k < names.size(); ++k)
    out << "," << (names.size() == 2 ? "probability" : csv_cell("probability_" + names[k]));
  out << (predictions.totals.empty() ? "\n" : ",points\n");
  for (std::size_t i = 0; i < predictions.rows.size(); ++i) {
    if (!predictions.ids.empty()) out << csv_cell(predictions.ids.at(i)) << ",";
    out << csv_cell(names.at(predictions.rows[i].class_index)) << "," << predictions.rows[i].value;
    for (std::size_t k = first; k < names.size(); ++k)
      out << "," << predictions.probabilities.at(i * names.size() + k);
    if (!predictions.totals.empty()) out << "," << std::to_string(predictions.totals.at(i));
    out << "\n";
  }
  out.commit();
}

NoticeList Rule::deploy(Deployment to, const std::string& path,
                        const std::optional<std::string>& id) const {
  if (id && to != Deployment::Sql) throw InputError("`id` is for `to` sql; leave it out");
  NoticeList notices;
  const Classifier& rule = *classifier_;
  if (to == Deployment::Lp) {
    OutputFile out(path, FileKind::Model, rule.sources());
    const std::array comments{
        fmt::format("An svmip rule. A row is positive where score > {}.", rule.cut())};
    write_lp(make_portable(block_of(*this).model, ModelFormat::Lp, notices), comments, out);
    out.commit();
    return notices;
  }
  const auto [text, kind] =
      to == Deployment::Sql ? std::pair(format_sql(rule, id), FileKind::Sql)
      : to == Deployment::Markdown
          ? std::pair(format_markdown(rule), FileKind::Markdown)
          : std::pair(format_libsvm_model(rule, notices), FileKind::LibsvmModel);
  write_file(path, text, kind, rule.sources());
  return notices;
}

const std::string& Rule::formulation() const { return classifier_->formulation; }

bool Rule::calibrated() const { return classifier_->is_calibrated(); }

std::optional<double> Rule::threshold() const { return classifier_->threshold_in_use(); }

Rule Rule::with_threshold(std::optional<double> threshold) const {
  if (!threshold) return *this;
  if (!(*threshold >= 0 && *threshold <= 1))
    throw InputError("`threshold` is a probability, from 0 to 1, not {}", *threshold);
  if (classifier_->classes.size() > 2)
    throw InputError("`threshold` needs two classes, and this rule has {}; leave it out",
                     classifier_->classes.size());
  if (!calibrated())
    throw InputError(
        "`threshold` is a probability, and this rule gives none; train it with `probability`");
  Classifier changed = *classifier_;
  changed.threshold = threshold;
  return ApiAccess::rule(std::move(changed));
}

double Rule::c() const { return classifier_->c; }

std::vector<std::string> Rule::classes() const { return classifier_->classes.names(); }

std::vector<std::string> Rule::describe(std::size_t most_terms) const {
  if (const std::optional<PrintedCard> card = printed_card(*classifier_))
    return {join(lines_of(*card), "\n")};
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

std::vector<LinearFormula> Rule::formulas() const {
  std::vector<LinearFormula> all;
  for (const PairRule& pair : classifier_->pairs) {
    if (pair.rule.kernel.is_linear())
      all.push_back(in_data_units(pair.rule, classifier_->preprocessing));
  }
  return all;
}

std::vector<std::string> Rule::feature_names() const {
  return classifier_->preprocessing.feature_names();
}

std::vector<std::size_t> Rule::feature_columns() const {
  const Preprocessing& trained = classifier_->preprocessing;
  std::vector<std::size_t> columns;
  for (const InputColumn& input : trained.inputs)
    columns.insert(columns.end(), input.features(), input.position);
  while (columns.size() < trained.features()) columns.push_back(columns.size());
  return columns;
}

double Rule::cut() const { return classifier_->cut(); }

std::vector<double> Rule::weights() const { return formula_of(*this).weights; }

std::optional<WholePoints> Rule::points() const { return classifier_->points(); }

std::optional<Scorecard> Rule::card() const { return scorecard_of(*classifier_); }

double Rule::intercept() const { return formula_of(*this).intercept; }

}  // namespace svmip
