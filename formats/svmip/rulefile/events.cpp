#include "svmip/rulefile/events.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "svmip/text/limits.hpp"

namespace svmip {
namespace {

/// Its objects are sorted, so an example with many keys is read in good time.
using EventJson = nlohmann::json;

constexpr std::string_view kUsage =
    R"(write {"add": [1.5, 2], "label": "yes"} or {"remove": 17}, one to a line)";

void add_column(Table& table, const std::string& name, const EventJson& value) {
  if (value.is_structured())
    throw DataError("'{}' holds a list or an object; give a number, text or null", excerpt(name));
  TableColumn& column = table.columns.emplace_back(name, table.columns.size(), table.na);
  if (value.is_null()) return column.push("");
  column.push(value.is_string() ? std::string(trim(value.get<std::string>())) : value.dump());
}

void require_width(const EventJson& values, std::size_t width) {
  if (values.is_array() && values.size() != width) {
    throw DataError("{}, but the rule has {}; give one for each", count_of(values.size(), "value"),
                    count_of(width, "input"));
  }
}

void read_sparse(const EventJson& values, const SparseLayout& layout, Table& table) {
  require_width(values, layout.features);
  std::map<std::size_t, double> entries;
  for (const auto& item : values.items()) {
    const double key = parse_number(item.key()).value_or(-1);
    if (!(key >= 0 && key <= kMostFeatures && key == std::floor(key)) ||
        !item.value().is_number() || std::abs(item.value().get<double>()) > kLargestValue) {
      throw DataError(R"(bad entry '{}'; give numbers by their index, as in {{"3": 0.5}})",
                      excerpt(item.key()));
    }
    entries[static_cast<std::size_t>(key) + (values.is_array() ? layout.base : 0)] = item.value();
  }
  SparseMatrix& row = table.sparse.emplace();
  for (const auto& [feature, value] : entries) row.push(feature, value);
  row.end_row();
}

void read_inputs(const EventJson& values, const std::vector<InputColumn>& inputs, Table& table) {
  require_width(values, inputs.size());
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    const std::string& name = inputs[k].name;
    if (values.is_object() && !values.contains(name))
      throw DataError("the input '{}' is absent; give each of {}, as null if unknown",
                      excerpt(name), list_some(names_in(inputs)));
    add_column(table, name, values.is_array() ? values[k] : values[name]);
  }
  if (values.size() != inputs.size()) {
    throw DataError("{}, but the rule's inputs are {}; give only those",
                    count_of(values.size(), "value"), list_some(names_in(inputs)));
  }
}

Table read_example(const EventJson& event, const Preprocessing& trained) {
  if (!event["add"].is_structured() || !event.contains("label") || event["label"].is_null())
    throw DataError("an example needs its values and a label; {}", kUsage);
  Table table;
  table.has_header = table.names_are_exact = true;

  add_column(table, trained.label_name, event["label"]);
  table.na = trained.na;
  trained.sparse ? read_sparse(event["add"], *trained.sparse, table)
                 : read_inputs(event["add"], trained.inputs, table);
  if (trained.weight) {
    add_column(table, trained.weight->name, event.value("weight", EventJson(1)));
  } else if (event.contains("weight")) {
    throw DataError("the state was trained without `weight`; leave the weight out");
  }
  return table;
}

Event read_event(const EventJson& json, const Preprocessing& trained) {
  if (!json.is_object() || !(json.contains("add") || json.contains("remove")))
    throw DataError("this is not an event; {}", kUsage);
  for (const auto& item : json.items()) {
    const std::string& key = item.key();
    if (key != "add" && key != "remove" && key != "label" && key != "weight")
      throw DataError("unknown key '{}'; {}", excerpt(key), kUsage);
  }
  Event event;
  if (json.contains("add")) event.added = read_example(json, trained);
  const EventJson removed = json.value("remove", EventJson::array());
  for (const EventJson& id : removed.is_array() ? removed : EventJson::array({removed})) {
    if (!id.is_number_integer()) throw DataError("an id is a whole number; {}", kUsage);
    event.removed.push_back(id.get<ExampleId>());
  }
  return event;
}

}  // namespace

Event parse_event(std::string_view text, const Preprocessing& preprocessing,
                  const std::string& source, std::size_t line) {
  try {
    if (text.size() > kLongestLine)
      throw DataError("the event is longer than the limit of {} MB; {}", kLongestLine / 1'000'000,
                      kUsage);
    require_shallow(text);
    Event event = read_event(EventJson::parse(text, nullptr, false), preprocessing);
    if (event.added) {
      event.added->path = source;
      event.added->lines = {line};
    }
    return event;
  } catch (const InputError& error) {
    throw DataError("{}:{}: {}", source, line, error.message());
  }
}

}  // namespace svmip
