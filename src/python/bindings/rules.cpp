#include "running.hpp"

namespace svmip::python {
namespace {

nb::object predictions_for(const Rule& rule, const HeldFrame& held) {
  Predictions all = without_gil([&] { return rule.predict_frame(held.frame); });
  return record_of(all, {{"classes", array_of(all.rows, &Prediction::class_index)},
                         {"totals", array_of(std::move(all.totals))},
                         {"scores", array_of(std::move(all.scores))},
                         {"probabilities", array_of(std::move(all.probabilities))}});
}

nb::object formulas_of(const Rule& rule) {
  return list_of(rule.formulas(), [](const LinearFormula& formula) {
    return nb::make_tuple(array_of(formula.weights), formula.intercept);
  });
}

nb::object points_of(const Rule& rule) {
  std::optional<WholePoints> whole = rule.points();
  if (!whole) return nb::none();
  return nb::make_tuple(array_of(std::move(whole->points)), whole->unit);
}

nb::object card_of(const Rule& rule) {
  const std::optional<Scorecard> card = rule.card();
  if (!card) return nb::none();
  return nb::module_::import_("json").attr("loads")(to_json(*card));
}

nb::object margins_of(const Diagnosis& diagnosis) {
  const std::vector<ExampleMargin>& all = diagnosis.figures().examples;
  nb::dict columns;
  columns["id"] = array_of(all, [](const ExampleMargin& each) { return number(each.id); });
  columns["label"] = array_of(all, &ExampleMargin::class_index);
  columns["predicted"] = array_of(all, &ExampleMargin::predicted);
  columns["decision_value"] = array_of(all, &ExampleMargin::value);
  columns["margin"] = array_of(all, &ExampleMargin::margin);
  columns["loss"] = array_of(all, &ExampleMargin::loss);
  columns["place"] = list_of(
      all, [](const ExampleMargin& each) { return value_of(name_of(kPlaceNames, each.place)); });
  return columns;
}

}  // namespace

void bind_rules(nb::module_& module) {
  nb::class_<Diagnosis>(module, "Diagnosis")
      .def("margins", margins_of)
      .def("figures", [](const Diagnosis& diagnosis) { return record_of(diagnosis); })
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
      .def("describe", [](const Rule& rule) { return list_of(rule.describe(), value_of); })
      .def("formulas", formulas_of)
      .def("points", points_of)
      .def("card", card_of)
      .def("calibrated", &Rule::calibrated)
      .def("feature_columns", &Rule::feature_columns)
      .def("cut", &Rule::cut)
      .def("threshold", &Rule::threshold)
      .def("with_threshold", &Rule::with_threshold, nb::arg().none())
      .def("predict", predictions_for)
      .def(
          "diagnose",
          [](const Rule& rule, const HeldFrame& held, const std::optional<std::string>& by) {
            return without_gil([&] { return Diagnosis::of(rule, held.frame, by); });
          },
          nb::arg(), nb::arg().none())
      .def(
          "deploy",
          [](const Rule& rule, const Path& path, const std::string& to,
             const std::optional<std::string>& id) {
            Deployment target{};
            Option("to", target, "", kDeploymentNames).set(to);
            return record_of(rule.deploy(target, path, id));
          },
          nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace svmip::python
