#include "show_training.hpp"

#include "solving.hpp"

namespace svmip::cli {
namespace {

void print_training(const Result& result, const Arguments& arguments) {
  fmt::print("model      {}, C = {:g}, {}, {}\n", result.formulation, result.c,
             count_of(result.examples, "example"), count_of(result.features, "feature"));
  if (const auto card = result.rule ? result.rule->card() : std::nullopt;
      card && card->positive_weight != 1)
    fmt::print("weights    each '{}' counts {:g} times\n", printable(result.classes.back()),
               card->positive_weight);
  print_summary(result.summary(), arguments.settings,
                arguments.solution ? Timed::Check : Timed::Solve);
  if (!result.rule || !result.diagnosis) return;
  if (const auto& held_out = result.validation; held_out && arguments.command != run_tune)
    fmt::print("held out   {} {:.4f} (sd {:.4f} over {} folds)\n",
               name_of(kMetricNames, held_out->metric), held_out->score, held_out->deviation,
               held_out->folds);
  if (const auto& chosen = result.operating_point)
    fmt::print(
        "threshold  {:.4g}, which on held-out rows has recall {:.3f}, specificity {:.3f} and "
        "precision {:.3f}\n",
        chosen->threshold, chosen->recall, chosen->specificity, chosen->precision);
  print_facts(*result.diagnosis, stdout);
  for (const std::string& formula : result.rule->describe())
    fmt::print("\n{}\n", printable(formula));
  if (arguments.command == run_train) print_spreading(result.summary(), arguments);
}

}  // namespace

Data read_data(const Arguments& arguments, const std::string& path) {
  Data data = Data::read(path, arguments.columns, arguments.read);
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
    Result result = train(data, options, Solving(settings).settings(), arguments.keeping);
    if (!arguments.keeping.shard) save_result(arguments, result, report);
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
    Json json = json_of(result, seconds_json(arguments.settings));
    if (const std::optional<LinearFormula> formula =
            result.rule ? result.rule->formula() : std::nullopt) {
      json.update({{"feature_names", result.rule->feature_names()},
                   {"weights", formula->weights},
                   {"intercept", formula->intercept}});
    } else if (!result.rule && result.classes.size() == 2) {
      json.update({{"weights", nullptr}, {"intercept", nullptr}});
    }
    if (const auto whole = result.rule ? result.rule->points() : std::nullopt)
      json.update({{"points", whole->points}, {"unit", whole->unit}});
    json.update(keys);
    print_json(json);
  } else {
    print_training(result, arguments);
  }
  return exit_code_of(result.status);
}

}  // namespace svmip::cli
