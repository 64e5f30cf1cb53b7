#include "keywords.hpp"

namespace svmip::python {

namespace {

bool read_into(nb::handle given, auto& value) { return nb::try_cast(given, value); }

template <typename Item>
bool read_into(nb::handle given, std::vector<Item>& items) {
  if (nb::isinstance<nb::str>(given) || !nb::isinstance<nb::iterable>(given)) return false;
  for (const nb::handle item : given) {
    if (!read_into(item, items.emplace_back())) return false;
  }
  return true;
}

}  // namespace

void Keywords::set(const Option& option) {
  nb::object given = pop(keyword_for(option.name));
  if (given.is_none()) return;
  if (nb::hasattr(given, "__fspath__")) given = given.attr("__fspath__")();
  if (nb::isinstance<nb::dict>(given)) {
    nb::list entries;
    for (const auto [key, value] : nb::cast<nb::dict>(given))
      entries.append(nb::str("{}={}").format(key, value));
    given = entries;
  }
  OptionValue value = option.blank;
  if (std::holds_alternative<bool>(value)) given = nb::bool_(given);
  if (!std::visit([&](auto& typed) { return read_into(given, typed); }, value)) {
    constexpr std::array kWanted{"True or False",     "a number",
                                 "a string",          "a list of numbers",
                                 "a list of strings", "a list of lists of strings"};
    throw InputError("{} must be {}, not {}", Message::naming(option.name),
                     kWanted.at(value.index()), nb::repr(given).c_str());
  }
  option.set(value);
}

nb::object training_keywords() {
  nb::dict helps;
  const auto add = [&](auto options) {
    for (const Option& option : options_in(options))
      helps[keyword_for(option.name).c_str()] = value_of(option.help);
  };
  add(Options{});
  add(Columns{});
  add(Settings{});
  add(TuneOptions{});
  add(CheckpointOptions{});
  return helps;
}

void Keywords::finish() const {
  if (nb::len(left_) == 0) return;
  throw nb::type_error(
      fmt::format("unexpected keyword argument {}", nb::repr(left_.keys()[0]).c_str()).c_str());
}

}  // namespace svmip::python
