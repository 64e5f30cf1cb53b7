#include "svmip/api/diagnosis.hpp"

#include "svmip/api/access.hpp"
#include "svmip/data/labelled_data.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

Diagnosis diagnosis_on(const Rule& rule, Examples examples, EvaluationSet evaluated,
                       const Table& table = {}, const std::optional<std::string>& by = {}) {
  if (examples.size() == 0) throw DataError("there is no example to diagnose; give some rows");
  Diagnostics figures = diagnose(ApiAccess::classifier(rule), examples);
  if (by) figures.groups = diagnose_groups(ApiAccess::classifier(rule), examples, table, *by);
  evaluated.examples = std::make_shared<Examples>(std::move(examples));
  return ApiAccess::diagnosis(rule, std::move(figures), std::move(evaluated));
}

}  // namespace

void require_comparable(const Comparison& other, const std::vector<std::string>& feature_names,
                        const std::vector<std::string>& classes) {
  const auto require_same = [&](const std::vector<std::string>& theirs,
                                const std::vector<std::string>& ours, std::string_view what) {
    // A stored rule has only the place of a level or a threshold that it does not use.
    const auto same = [](const std::string& a, const std::string& b) {
      const std::size_t forgotten =
          std::min({a.find("=(level "), b.find("=(level "), a.find(" (threshold ")});
      return a.substr(0, forgotten) == b.substr(0, forgotten);
    };
    if (std::ranges::equal(theirs, ours, same)) return;
    throw InputError(
        "`compare` {}: its {} are {}, and here they are {}; compare rules for the same data",
        other.name, what, list_some(theirs), list_some(ours));
  };
  require_same(other.rule.feature_names(), feature_names, "features");
  require_same(other.rule.classes(), classes, "classes");
}

Diagnosis::Diagnosis(const Rule& rule, const std::string& path, const ReadOptions& options,
                     const std::optional<std::string>& by) {
  const Classifier& trained = ApiAccess::classifier(rule);
  EvaluationSet evaluated{{}, path};
  const Table table =
      read_like(trained.preprocessing, trained.classes, path, options, evaluated.read);
  evaluated.sources = table.sources;
  Examples examples = prepare_labelled_data(trained.preprocessing, trained.classes, table,
                                            Purpose::Diagnosis, evaluated.notices);
  *this = diagnosis_on(rule, std::move(examples), std::move(evaluated), table, by);
}

Diagnosis::Diagnosis(const Rule& rule, const MatrixView& rows,
                     const std::vector<std::string>& labels, std::span<const double> weights) {
  const Classifier& trained = ApiAccess::classifier(rule);
  *this =
      diagnosis_on(rule, examples_of(trained.preprocessing, trained.classes, rows, labels, weights),
                   {{}, "the data"});
}

Diagnosis Diagnosis::of(const Rule& rule, const Frame& frame,
                        const std::optional<std::string>& by) {
  if (!frame.labels) throw DataError("the data has no labels; give one for each row");
  const Classifier& trained = ApiAccess::classifier(rule);
  EvaluationSet evaluated{{}, "the data"};
  const Table table = table_like(trained.preprocessing, frame);
  Examples examples = prepare_labelled_data(trained.preprocessing, trained.classes, table,
                                            Purpose::Diagnosis, evaluated.notices);
  return diagnosis_on(rule, std::move(examples), std::move(evaluated), table, by);
}

const Diagnostics& Diagnosis::figures() const { return content_->figures; }

std::vector<Fact> Diagnosis::facts() const {
  return describe(figures(), ApiAccess::classifier(content_->rule));
}

std::vector<std::vector<std::string>> Diagnosis::confusion_table() const {
  return svmip::confusion_table(figures(), ApiAccess::classifier(content_->rule).classes);
}

std::vector<std::vector<std::string>> Diagnosis::threshold_table() const {
  return svmip::threshold_table(figures(), ApiAccess::classifier(content_->rule));
}

std::vector<std::vector<std::string>> Diagnosis::group_table() const {
  return svmip::group_table(figures());
}

const std::string& Diagnosis::read() const { return content_->evaluated.read; }

const NoticeList& Diagnosis::notices() const { return content_->evaluated.notices; }

void Diagnosis::save_margins(const std::string& path) const {
  const std::vector<std::string> classes = content_->rule.classes();
  OutputFile out(path, FileKind::Margins, content_->evaluated.sources);
  out << "id,label,predicted,decision_value,margin,loss,place\n";
  for (const ExampleMargin& each : figures().examples) {
    out << std::to_string(number(each.id)) << "," << csv_cell(classes[each.class_index]) << ","
        << csv_cell(classes[each.predicted]) << "," << each.value << "," << each.margin << ","
        << each.loss << "," << name_of(kPlaceNames, each.place) << "\n";
  }
  out.commit();
}

void Diagnosis::save_report(const std::string& path, const ReportOptions& options) const {
  write_file(path, report(options), FileKind::Report, content_->evaluated.sources);
}

std::string Diagnosis::report(const ReportOptions& options) const {
  const auto& [rule, diagnostics, evaluated] = *content_;
  std::vector<OtherRule> others;
  for (const Comparison& each : options.compare) {
    require_comparable(each, rule.feature_names(), rule.classes());
    others.push_back({each.name, ApiAccess::classifier(each.rule)});
  }
  return format_report({evaluated.source, ApiAccess::classifier(rule), *evaluated.examples,
                        diagnostics, evaluated.history, others,
                        texts_of(evaluated.notices, options.namer), options.budgets,
                        options.validation ? options.validation : evaluated.validation});
}

}  // namespace svmip
