#pragma once

#include "values.hpp"

namespace svmip::python {

/// A call's keyword arguments. Each is taken once, and None leaves the library's default.
class Keywords {
 public:
  explicit Keywords(const nb::dict& given) { left_.update(given); }

  /// Sets the options that the struct describes.
  template <typename Struct>
  Struct take(Struct options = {}) {
    for (const Option& option : options_in(options)) set(option);
    return options;
  }
  nb::object pop(const std::string& name) { return left_.attr("pop")(name, nb::none()); }

  /// Raises TypeError for one that nothing took.
  void finish() const;

 private:
  void set(const Option& option);

  nb::dict left_;
};

/// Each keyword of training, with its help.
nb::object training_keywords();

}  // namespace svmip::python
