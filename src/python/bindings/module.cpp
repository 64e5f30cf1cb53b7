#include "keywords.hpp"

namespace svmip::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object kind =
        nb::module_::import_("svmip._errors").attr("error_for")(value_of(error.code()));
    PyErr_SetObject(kind.ptr(), value_of(text_of(error.message())).ptr());
  }
}

}  // namespace
}  // namespace svmip::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter.
NB_MODULE(_core, module) {
  using namespace svmip::python;
  nb::set_leak_warnings(false);  // Caches of typing and pandas keep objects alive at exit.
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = SVMIP_VERSION;
  module.attr("keywords") = training_keywords();
  bind_frames(module);
  bind_rules(module);
  bind_training(module);
  bind_files(module);
  bind_blocks(module);
}
