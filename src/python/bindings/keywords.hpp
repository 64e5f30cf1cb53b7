#pragma once

#include "values.hpp"

namespace svmip::python {

/// A call's keyword arguments. Each is taken once, and None leaves the library's default.
class Keywords {
 public:
  explicit Keywords(const nb::dict& given) { left_.update(given); }

  template <typename Value>
  void take(const char* name, Value& target, std::string_view wanted) {
    const nb::object value = take(name);
    if (!value.is_none() && !nb::try_cast(value, target))
      throw InputError("`{}` must be {}, not {}", name, wanted, nb::repr(value).c_str());
  }

  template <typename Target, typename Names>
  void choose(const char* name, Target& target, const Names& names) {
    std::optional<std::string> word;
    take(name, word, "a string");
    if (word) target = chosen(name, *word, names);
  }

  template <typename Value, std::size_t N>
  static Value chosen(const char* name, const std::string& word,
                      const std::array<Named<Value>, N>& names) {
    std::string all;
    for (const Named<Value>& each : names) {
      if (each.name == word) return each.value;
      all += fmt::format("{}'{}'", all.empty() ? "" : ", ", each.name);
    }
    throw InputError("`{}` must be one of {}, not '{}'", name, all, word);
  }

  nb::object take(const char* name) { return left_.attr("pop")(name, nb::none()); }
  bool flag(const char* name) { return static_cast<bool>(nb::bool_(take(name))); }

  Columns columns();
  Options options();
  Settings settings();
  /// Raises TypeError for one that nothing took.
  void finish() const;

 private:
  nb::dict left_;
};

}  // namespace svmip::python
