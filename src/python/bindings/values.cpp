#include "values.hpp"

#include <algorithm>

namespace svmip::python {

std::string keyword_for(std::string_view option) {
  return std::string(option == "c"           ? "C"
                     : option == "signs"     ? "sign"
                     : option == "automatic" ? "auto"
                                             : option);
}

std::string parameter_for(std::string_view option) {
  if (option == "label" || option == "positive") return "`y`";
  return fmt::format("`{}`", option == "weight" ? "sample_weight" : keyword_for(option));
}

std::string text_of(const Message& message) { return message.text(parameter_for); }

nb::object value_of(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

}  // namespace svmip::python
