#include "show_training.hpp"

#include "solving.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostWorstOutliers = 20;

void print_training(const Result& result, const Arguments& arguments) {
  fmt::print("model      {}, C = {:g}, {}, {}\n", result.formulation, result.c,
             count_of(result.examples, "example"), count_of(result.features, "feature"));
  print_summary(result.summary(), arguments.settings,
                arguments.solution ? Timed::Check : Timed::Solve);
  if (!result.rule || !result.diagnosis) return;
  if (const auto& held_out = result.validation; held_out && arguments.command != run_tune)
    fmt::print("held out   {} {:.4f} (sd {:.4f} over {} folds)\n",
               name_of(kMetricNames, held_out->metric), held_out->score, held_out->deviation,
               held_out->folds);
  print_facts(*result.diagnosis, stdout);
  for (const std::string& formula : result.rule->describe())
    fmt::print("\n{}\n", printable(formula));
}

Json training_json(const Result& result, const Settings& settings) {
  Json json = summary_json(result.summary(), settings);
  json.update({{"formulation", result.formulation},
               {"C", result.c},
               {"examples", result.examples},
               {"features", result.features},
               {"classes", result.classes},
               {"scale", result.scale ? Json(name_of(kScalingNames, *result.scale)) : Json()},
               {"accuracy", or_null(result.accuracy)},
               {"outliers", result.rule ? Json(result.outliers) : Json()}});
  if (!result.rule) {
    if (result.classes.size() == 2) json.update({{"weights", nullptr}, {"intercept", nullptr}});
  } else if (const std::optional<LinearFormula> formula = result.rule->formula()) {
    json.update({{"feature_names", result.rule->feature_names()},
                 {"weights", formula->weights},
                 {"intercept", formula->intercept}});
  }
  json["diagnostics"] = result.diagnosis ? diagnostics_json(result.diagnosis->figures()) : Json();
  if (const auto& held_out = result.validation)
    json.update(
        {{"metric", name_of(kMetricNames, held_out->metric)}, {"cv_score", held_out->score}});
  if (result.nodes) json["nodes"] = *result.nodes;
  json["warnings"] = texts_of(result.notices, flag_for);
  return json;
}

}  // namespace

Data read_data(const Arguments& arguments) {
  Data data = Data::read(arguments.data, arguments.columns, arguments.read);
  for (const std::string& line : data.summary()) remark(line);
  print_notices(data.notices());
  return data;
}

std::function<void()> waiting_for(const std::string& path) {
  return [path] { remark(fmt::format("waiting for another update of {}", path)); };
}

Result train_and_save(const Arguments& arguments, const Data& data, const Options& options,
                      const Settings& settings, const ReportOptions& report) {
  if (!arguments.state) {
    Result result = train(data, options, Solving(settings).settings());
    save_result(arguments, result, report);
    return result;
  }
  Trainer trainer(data, options);
  trainer.check_save(*arguments.state);
  const bool found = has_point(trainer.solve(Solving(settings).settings()).status);
  Result result = trainer.result();
  save_result(arguments, result, report, found ? &trainer : nullptr);
  if (!found)
    result.notices.push_back(
        {"not-saved", "there is no rule, so {} was not written", *arguments.state});
  return result;
}

void print_facts(const Diagnosis& diagnosis, std::FILE* stream) {
  for (const auto& [name, text] : diagnosis.facts()) fmt::print(stream, "{:<10} {}\n", name, text);
}

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json json{{"balanced_accuracy", diagnostics.balanced_accuracy},
            {"auc", or_null(diagnostics.auc)},
            {"precision", diagnostics.precision},
            {"recall", diagnostics.recall},
            {"f1", diagnostics.f1},
            {"brier", or_null(diagnostics.brier)},
            {"regulariser", diagnostics.regulariser},
            {"loss", diagnostics.loss},
            {"support_vectors", diagnostics.support_vectors},
            {"features_used", diagnostics.features_used},
            {"confusion", diagnostics.confusion},
            {"margin_width", nullptr},
            {"worst_outliers", Json::array()}};
  if (diagnostics.widths.size() == 1) {
    const MarginWidth& width = diagnostics.widths.front();
    json["margin_width"] = {
        {"l1", or_null(width.l1)}, {"l2", or_null(width.l2)}, {"linf", or_null(width.l_infinity)}};
  }
  for (const ExampleMargin& each : diagnostics.worst_outliers(kMostWorstOutliers))
    json["worst_outliers"].push_back(each.id);
  for (const auto& [name, place] : kPlaceNames)
    json["places"][std::string(name)] = diagnostics.count(place);
  return json;
}

void save_result(const Arguments& arguments, const Result& result, const ReportOptions& report,
                 const Trainer* trainer) {
  Transaction files;
  if (trainer != nullptr)
    trainer->save(arguments.state.value(), waiting_for(*arguments.state), catch_interrupts());
  if (arguments.output && result.rule) result.rule->save(*arguments.output);
  if (arguments.report && result.diagnosis)
    result.diagnosis->save_report(*arguments.report, report);
  commit(files);
}

ExitCode print_result(const Arguments& arguments, const Result& result, const Json& keys) {
  print_notices(result.notices);
  if (arguments.json) {
    Json json = training_json(result, arguments.settings);
    json.update(keys);
    print_json(json);
  } else {
    print_training(result, arguments);
  }
  return exit_code_of(result.status);
}

}  // namespace svmip::cli
