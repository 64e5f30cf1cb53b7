#include "running.hpp"

namespace svmip::python {
namespace {

nb::object predictions_for(const Rule& rule, const HeldFrame& held) {
  Predictions all = without_gil([&] { return rule.predict_frame(held.frame); });
  return record({{"classes", array_of(all.rows, &Prediction::class_index)},
                 {"scores", array_of(std::move(all.scores))},
                 {"probabilities", array_of(std::move(all.probabilities))},
                 {"notices", all.notices}});
}

nb::object formulas_of(const Rule& rule) {
  return list_of(rule.formulas(), [](const LinearFormula& formula) {
    return nb::make_tuple(array_of(formula.weights), formula.intercept);
  });
}

nb::object margins_of(const Diagnosis& diagnosis) {
  const std::vector<ExampleMargin>& all = diagnosis.figures().examples;
  return record({{"id", array_of(all, [](const ExampleMargin& each) { return number(each.id); })},
                 {"label", array_of(all, &ExampleMargin::class_index)},
                 {"predicted", array_of(all, &ExampleMargin::predicted)},
                 {"decision_value", array_of(all, &ExampleMargin::value)},
                 {"margin", array_of(all, &ExampleMargin::margin)},
                 {"loss", array_of(all, &ExampleMargin::loss)},
                 {"place", list_of(all, [](const ExampleMargin& each) {
                    return value_of(name_of(kPlaceNames, each.place));
                  })}});
}

nb::object scores_of(const Diagnosis& diagnosis) {
  const Diagnostics& figures = diagnosis.figures();
  return record({{"accuracy", figures.accuracy},
                 {"balanced_accuracy", figures.balanced_accuracy},
                 {"precision", figures.precision},
                 {"recall", figures.recall},
                 {"f1", figures.f1},
                 {"auc", figures.auc},
                 {"brier", figures.brier}});
}

}  // namespace

void bind_rules(nb::module_& module) {
  nb::class_<Diagnosis>(module, "Diagnosis")
      .def("margins", margins_of)
      .def("scores", scores_of)
      .def("notices", [](const Diagnosis& diagnosis) { return value_of(diagnosis.notices()); })
      .def("report",
           [](const Diagnosis& diagnosis) {
             return value_of(
                 without_gil([&] { return diagnosis.report({.namer = parameter_for}); }));
           })
      .def("save_report", [](const Diagnosis& diagnosis, const Path& path) {
        diagnosis.save_report(path, {.namer = parameter_for});
      });

  nb::class_<Rule>(module, "Rule")
      .def_static("load", [](const Path& path) { return Rule::load(path); })
      .def_static("from_json", &Rule::from_json)
      .def("save", [](const Rule& rule, const Path& path) { rule.save(path); })
      .def("to_json", &Rule::to_json)
      .def("classes", &Rule::classes)
      .def("feature_names", &Rule::feature_names)
      .def("describe", [](const Rule& rule) { return value_of(rule.describe()); })
      .def("formulas", formulas_of)
      .def("calibrated", &Rule::calibrated)
      .def("predict", predictions_for)
      .def("diagnose",
           [](const Rule& rule, const HeldFrame& held) {
             return without_gil([&] { return Diagnosis::of(rule, held.frame); });
           })
      .def(
          "deploy",
          [](const Rule& rule, const Path& path, const std::string& to,
             const std::optional<std::string>& id) {
            Deployment target{};
            Option("to", target, "", kDeploymentNames).set(to);
            return value_of(rule.deploy(target, path, id));
          },
          nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace svmip::python
