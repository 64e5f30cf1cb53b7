#include "values.hpp"

#include <algorithm>

namespace svmip::python {

std::string keyword_for(std::string_view option) {
  return std::string(option == "c" ? "C" : option == "signs" ? "sign" : option);
}

std::string parameter_for(std::string_view option) {
  if (option == "label" || option == "positive") return "`y`";
  return fmt::format("`{}`", option == "weight" ? "sample_weight" : keyword_for(option));
}

std::string text_of(const Message& message) { return message.text(parameter_for); }

nb::object value_of(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

nb::object value_of(const Notice& notice) {
  return nb::make_tuple(notice.code, value_of(text_of(notice.message)));
}

nb::object record(std::initializer_list<Field> fields) {
  nb::dict all;
  for (const Field& field : fields) all[field.name] = field.value;
  return all;
}

nb::object record_of(const Summary& summary) {
  return record(
      {{"status", name_of(kStatusNames, summary.status)},
       {"stopped", name_of(kStoppedNames, summary.stopped)},
       {"proof", summary.proof ? value_of(name_of(kProofNames, *summary.proof)) : nb::none()},
       {"objective", summary.objective},
       {"bound", summary.bound},
       {"gap", relative_gap(summary.objective, summary.bound)},
       {"solver", summary.solver}});
}

nb::object record_of(const ModelSize& size) {
  return record({{"kind", size.kind},
                 {"rows", size.rows},
                 {"columns", size.columns},
                 {"nonzeros", size.nonzeros},
                 {"integers", size.integers},
                 {"indicators", size.indicators},
                 {"sets", size.sets},
                 {"semicontinuous", size.semis},
                 {"quadratic_rows", size.quadratic_rows}});
}

nb::object record_of(const Result& result) {
  return record(
      {{"summary", record_of(result.summary())},
       {"rule", nb::cast(result.rule, nb::rv_policy::copy)},
       {"diagnosis", nb::cast(result.diagnosis, nb::rv_policy::copy)},
       {"accuracy", result.accuracy},
       {"scale", result.scale ? value_of(name_of(kScalingNames, *result.scale)) : nb::none()},
       {"outliers", array_of(result.outliers, [](ExampleId id) { return number(id); })},
       {"notices", result.notices}});
}

}  // namespace svmip::python
