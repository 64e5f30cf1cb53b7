#include "values.hpp"

namespace svmip::python {
namespace {

template <typename Number, int Dimensions = 1>
using Array = nb::ndarray<const Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <typename Number, int Dimensions>
std::span<const Number> hold(HeldFrame& held, const Array<Number, Dimensions>& array) {
  held.arrays.emplace_back(array);
  return {array.data(), array.size()};
}

using Numbers = const Array<double>&;
using Codes = const Array<std::int32_t>&;

std::span<const double> view_of(HeldFrame& held, Numbers array) {
  return hold<double, 1>(held, array);
}
std::span<const std::int32_t> view_of(HeldFrame& held, Codes array) {
  return hold<std::int32_t, 1>(held, array);
}

void add_column(HeldFrame& held, FrameColumn column) {
  std::get<std::vector<FrameColumn>>(held.frame.features).push_back(std::move(column));
}

}  // namespace

void bind_frames(nb::module_& module) {
  nb::class_<HeldFrame>(module, "Frame")
      .def(nb::init())
      .def("set_dense",
           [](HeldFrame& held, const Array<double, 2>& values) {
             held.frame.features = DenseView{hold<double, 2>(held, values), values.shape(1)};
           })
      .def("set_sparse",
           [](HeldFrame& held, Numbers values, Codes indices, Codes starts, std::size_t columns) {
             held.frame.features = CsrView{view_of(held, values), view_of(held, indices),
                                           view_of(held, starts), columns};
           })
      .def("add_numbers",
           [](HeldFrame& held, std::string name, Numbers values) {
             add_column(held, {std::move(name), view_of(held, values)});
           })
      .def("add_categories",
           [](HeldFrame& held, std::string name, Codes codes, std::vector<std::string> levels,
              bool is_text) {
             add_column(held, {std::move(name),
                               Categories{view_of(held, codes), std::move(levels), is_text}});
           })
      .def("set_labels",
           [](HeldFrame& held, std::string name, Codes codes, std::vector<std::string> levels) {
             held.frame.label_name = std::move(name);
             held.frame.labels = {view_of(held, codes), std::move(levels)};
           })
      .def("set_weights",
           [](HeldFrame& held, Numbers weights) { held.frame.weights = view_of(held, weights); });
}

}  // namespace svmip::python
