#include "running.hpp"

namespace svmip::python {
namespace {

template <typename Id>
std::int64_t place_of(Id id) {
  return static_cast<std::int64_t>(index(id));
}

nb::object arrays_of(const Block& block) {
  const Model& model = block.model;
  const auto name = [](const auto& each) { return value_of(each.name); };
  std::vector<Term> terms;
  std::vector<std::int64_t> starts{0};
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    std::ranges::copy(model.terms(row_at(i)), std::back_inserter(terms));
    starts.push_back(std::ssize(terms));
  }
  nb::dict parts;
  parts["columns"] = list_of(model.columns(), name);
  parts["lower"] = array_of(model.columns(), &Column::lower);
  parts["upper"] = array_of(model.columns(), &Column::upper);
  parts["cost"] = array_of(model.columns(), &Column::cost);
  parts["integer"] = list_of(model.columns(), [](const Column& each) { return each.is_integer(); });
  parts["rows"] = list_of(model.rows(), name);
  parts["row_lower"] = array_of(model.rows(), &Row::lower);
  parts["row_upper"] = array_of(model.rows(), &Row::upper);
  parts["matrix"] =
      nb::make_tuple(array_of(terms, &Term::value),
                     array_of(terms, [](const Term& each) { return place_of(each.column); }),
                     array_of(std::move(starts)));
  parts["quadratic"] = nb::make_tuple(
      array_of(model.quadratic(), &QuadraticTerm::value),
      nb::make_tuple(array_of(model.quadratic(),
                              [](const QuadraticTerm& each) { return place_of(each.first); }),
                     array_of(model.quadratic(),
                              [](const QuadraticTerm& each) { return place_of(each.second); })));
  parts["indicators"] = list_of(model.indicators(), [](const Indicator& each) {
    return nb::make_tuple(place_of(each.row), place_of(each.binary), each.trigger);
  });
  nb::dict roles;
  for (const auto& [role, members] : block.roles)
    roles[role.c_str()] = nb::make_tuple(
        list_of(members, name),
        array_of(members, [](const Block::Member& each) { return place_of(each.column); }));
  parts["roles"] = roles;
  return parts;
}

OpenModel open_model(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  keywords.finish();
  return without_gil([&] { return OpenModel(Data::from_frame(held.frame, columns), options); });
}

}  // namespace

void bind_blocks(nb::module_& module) {
  module.def("block_of", [](const Rule& rule) { return arrays_of(block_of(rule)); });
  nb::class_<OpenModel>(module, "OpenModel")
      .def_static("of", open_model)
      .def("arrays", [](const OpenModel& model) { return arrays_of(model.block()); })
      .def(
          "decode",
          [](const OpenModel& model, const std::vector<double>& point, std::optional<double> bound,
             double gap) {
            return record_with_rule(without_gil([&] { return model.decode(point, bound, gap); }));
          },
          nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace svmip::python
