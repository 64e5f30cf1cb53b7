// bindings/ is the module svmip._core. It turns Python's values into the library's and back, and
// svmip/*.py gives them their types.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "svmip/svmip.hpp"

namespace svmip::python {

namespace nb = nanobind;
using Path = std::filesystem::path;

/// With each option under the name of its parameter.
std::string text_of(const Message& message);
std::string parameter_for(std::string_view option);
std::string keyword_for(std::string_view option);

/// A name from a file need not be UTF-8.
nb::object value_of(std::string_view text);

template <typename Items, typename Convert>
nb::object list_of(const Items& items, Convert convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

/// The library's keys for a result, and then the parts that JSON cannot hold.
template <typename Value>
nb::object record_of(const Value& value,
                     std::initializer_list<std::pair<const char*, nb::object>> parts = {}) {
  nb::object record = nb::module_::import_("json").attr("loads")(to_json(value, parameter_for));
  for (const auto& [name, part] : parts) record[name] = part;
  return record;
}

/// A NumPy array that owns the values.
template <typename Number>
nb::object array_of(std::vector<Number> values) {
  auto* const owned = new std::vector<Number>(std::move(values));
  const nb::capsule owner(
      owned, [](void* kept) noexcept { delete static_cast<std::vector<Number>*>(kept); });
  return nb::cast(nb::ndarray<nb::numpy, Number>(owned->data(), {owned->size()}, owner));
}

template <typename Items, typename Pick>
nb::object array_of(const Items& items, Pick pick) {
  std::vector<std::decay_t<decltype(std::invoke(pick, items.front()))>> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::invoke(pick, item));
  return array_of(std::move(values));
}

/// A Frame with the arrays that it views.
struct HeldFrame {
  Frame frame;
  std::vector<nb::ndarray<nb::ro>> arrays;
};

nb::object record_with_rule(const Result& result);

void bind_blocks(nb::module_& module);
void bind_frames(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_training(nb::module_& module);
void bind_files(nb::module_& module);

}  // namespace svmip::python
