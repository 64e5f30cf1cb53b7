#include "svmip/rulefile/json_parts.hpp"

#include <algorithm>
#include <bitset>

#include "svmip/base/option.hpp"
#include "svmip/text/limits.hpp"

namespace svmip {

Json StoredFormat::start() const { return {{"format", name}, {"version", version}}; }

void StoredFormat::read(InputFile& input, const std::function<void(const Json&)>& decode) const {
  const std::string& path = input.path();
  const std::string_view text = input.rest();
  const auto damaged = [&](const std::exception& error) {
    return InputError("{}: the file is truncated, damaged or not an {}; {} ({})", path, name,
                      remedy, error.what());
  };
  try {
    require_shallow(text);
  } catch (const InputError& error) {
    throw damaged(error);
  }
  const Json document = Json::parse(text, nullptr, false);
  if (document.is_discarded()) throw damaged(InputError("it is not complete JSON"));
  if (const Json kind = document.is_object() ? document.value("format", Json()) : Json();
      kind.is_string() && kind != name) {
    throw FileError("{}: this is an {} file, not an {}; check the path", path,
                    excerpt(kind.get<std::string>()), name);
  }
  try {
    expect(document.contains("format") && document["format"] == name, "format");
    const int found = document.at("version").get<int>();
    if (found <= version) {
      expect(found >= 1, "version");
      decode(document);
      return;
    }
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const InputError& error) {
    throw damaged(error);
  }
  throw FileError(
      "{}: a newer svmip wrote this file, and this one reads up to format version {}; upgrade "
      "svmip",
      path, version);
}

void expect(bool holds, std::string_view what) {
  if (!holds) throw FileError("bad '{}'", what);
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

std::optional<double> number_or_null(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

std::optional<double> cap_from(const Json& json) {
  const std::optional<double> cap = number_or_null(json.value("cap", Json()));
  expect(cap.value_or(1) > 0, "cap");
  return cap;
}

Json to_json(const Kernel& kernel) {
  Json json{{"type", name_of(kKernelNames, kernel.type)}};
  if (!kernel.is_linear()) json["gamma"] = kernel.gamma;
  if (kernel.type == KernelType::Polynomial)
    json.update({{"degree", kernel.degree}, {"coef0", kernel.coef0}});
  return json;
}

Kernel kernel_from(const Json& json) {
  Kernel kernel{find_named(kKernelNames, json.at("type").get<std::string>(), "kernel").value};
  if (!kernel.is_linear()) json.at("gamma").get_to(kernel.gamma);
  if (kernel.type == KernelType::Polynomial) {
    json.at("degree").get_to(kernel.degree);
    json.at("coef0").get_to(kernel.coef0);
  }
  return kernel;
}

namespace {

/// Where most features of a LIBSVM file are left as they are, it lists only the others.
void add_scaling(const Preprocessing& preprocessing, Json& json) {
  std::vector<std::uint32_t> scaled;
  for (std::uint32_t j = 0; j < preprocessing.scale.size(); ++j) {
    if (j == 0 || preprocessing.scale[j] != 1 || preprocessing.offset[j] != 0) scaled.push_back(j);
  }
  json["scaling"] = name_of(kScalingNames, preprocessing.scaling);
  if (!preprocessing.sparse || 2 * scaled.size() > preprocessing.scale.size())
    return json.update({{"offset", preprocessing.offset}, {"scale", preprocessing.scale}});
  for (const std::uint32_t j : scaled) {
    json["offset"].push_back(preprocessing.offset[j]);
    json["scale"].push_back(preprocessing.scale[j]);
  }
  add_features(scaled, json);
}

void read_scaling(const Json& json, Preprocessing& result) {
  result.scaling = find_named(kScalingNames, json.value("scaling", "auto"), "scaling").value;
  const auto offset = json.at("offset").get<std::vector<double>>();
  const auto scale = json.at("scale").get<std::vector<double>>();
  expect(offset.size() == scale.size() && std::ranges::count(scale, 0.0) == 0 &&
             (json.contains("features") || scale.size() == result.features()),
         "scale");
  const std::vector<std::uint32_t> features = features_from(json, scale.size(), result.features());
  result.offset.assign(result.features(), 0);
  result.scale.assign(result.features(), 1);
  for (std::size_t k = 0; k < scale.size(); ++k) {
    result.offset[features.empty() ? k : features[k]] = offset[k];
    result.scale[features.empty() ? k : features[k]] = scale[k];
  }
}

}  // namespace

Json to_json(const Preprocessing& preprocessing) {
  Json json{
      {"header", preprocessing.has_header},
      {"columns", preprocessing.width},
      {"label", {{"name", preprocessing.label_name}, {"column", preprocessing.label_position + 1}}},
      {"inputs", Json::array()}};
  for (const InputColumn& input : preprocessing.inputs) {
    Json entry{{"name", input.name},
               {"column", input.position + 1},
               {"type", name_of(kColumnTypeNames, input.type)},
               {"fill", input.fill}};
    if (input.is_category()) {
      entry["fill"] = static_cast<std::size_t>(input.fill) + 1;
      entry["levels"] = input.levels.names();
    }
    if (input.levels.forgotten() != 0)
      entry["forgotten"] = fmt::format("{:064b}", input.levels.forgotten());
    if (const Thresholds& items = input.items; input.has_items())
      entry["items"] = {
          {"cuts", items.cuts()}, {"below", items.below()}, {"missing", items.marks_missing()}};
    if (!input.heading.empty()) entry["heading"] = input.heading;
    json["inputs"].push_back(std::move(entry));
  }
  if (const auto& sparse = preprocessing.sparse)
    json["libsvm"] = {{"base", sparse->base}, {"features", sparse->features}};
  if (!preprocessing.scale.empty()) add_scaling(preprocessing, json);
  if (preprocessing.missing != MissingPolicy::Impute)
    json["missing"] = name_of(kMissingNames, preprocessing.missing);
  if (preprocessing.na) json["na"] = *preprocessing.na;
  if (const auto& weight = preprocessing.weight)
    json["weight"] = {{"name", weight->name}, {"column", weight->position + 1}};
  if (!preprocessing.class_weights.empty()) json["class_weights"] = preprocessing.class_weights;
  return json;
}

namespace {

Thresholds thresholds_from(const Json& json) {
  std::vector<double> cuts;
  for (const Json& cut : json.at("cuts"))
    cuts.push_back(number_or_null(cut).value_or(std::nan("")));
  const auto below = json.at("below").get<std::size_t>();
  expect(!cuts.empty() && below <= cuts.size(), "items");
  return {std::move(cuts), below, json.at("missing").get<bool>()};
}

/// Files from before `type` have only numbers and categories, and give a category's fill by name.
InputColumn input_from(const Json& json) {
  const std::string type = json.value("type", json.contains("levels") ? "category" : "number");
  InputColumn input{json.at("name").get<std::string>(), json.at("column").get<std::size_t>() - 1,
                    find_named(kColumnTypeNames, type, "type").value};
  input.heading = json.value("heading", "");
  const Json& fill = json.at("fill");
  if (!input.is_category()) {
    fill.get_to(input.fill);
    if (json.contains("items")) input.items = thresholds_from(json["items"]);
    return input;
  }
  const auto names = json.at("levels").get<std::vector<std::string>>();
  const std::string bits = json.value("forgotten", "0");
  expect(bits.find_first_not_of("01") == std::string::npos, "forgotten");
  input.levels = Levels(names, std::bitset<64>(bits).to_ullong());
  const std::size_t place =
      fill.is_string() ? static_cast<std::size_t>(
                             std::ranges::find(names, fill.get<std::string>()) - names.begin())
                       : fill.get<std::size_t>() - 1;
  expect(place < names.size(), "fill");
  input.fill = static_cast<double>(place);
  return input;
}

}  // namespace

Preprocessing preprocessing_from(const Json& json, const Classes& classes) {
  Preprocessing result;
  result.missing = find_named(kMissingNames, json.value("missing", "impute"), "missing").value;
  result.class_weights = json.value("class_weights", std::vector<double>());
  expect(result.class_weights.empty() || (result.class_weights.size() == classes.size() &&
                                          std::ranges::min(result.class_weights) > 0),
         "class_weights");
  if (json.contains("na")) result.na = json["na"].get<std::vector<std::string>>();
  json.at("header").get_to(result.has_header);
  json.at("columns").get_to(result.width);
  json.at("label").at("name").get_to(result.label_name);
  result.label_position = json.at("label").at("column").get<std::size_t>() - 1;
  expect(result.label_position < result.width, "label");
  if (json.contains("weight")) {
    result.weight = {json["weight"].at("name").get<std::string>(),
                     json["weight"].at("column").get<std::size_t>() - 1};
    expect(result.weight->position < result.width, "weight");
  }
  for (const Json& entry : json.at("inputs")) {
    const InputColumn& input = result.inputs.emplace_back(input_from(entry));
    expect(input.position < result.width && input.position != result.label_position, "inputs");
  }
  if (json.contains("libsvm")) {
    result.sparse = {json["libsvm"].at("base").get<std::size_t>(),
                     json["libsvm"].at("features").get<std::size_t>()};
    expect(result.inputs.empty() && result.sparse->features <= kMostFeatures + 1, "libsvm");
  }
  if (json.contains("scale") || json.contains("offset")) read_scaling(json, result);
  expect(result.scale.empty() || std::ranges::none_of(result.inputs, &InputColumn::has_items),
         "scale");
  return result;
}

/// Every option is stored under its own name, but for these, whose keys are older than those names.
bool has_own_key(const Option& option) {
  constexpr std::array kNames{"c", "kernel", "gamma", "degree", "coef0", "big_m", "signs"};
  return std::ranges::count(kNames, option.name) > 0;
}

Json to_json(Options options, const Preprocessing& preprocessing) {
  Json json{{"C", options.c},
            {"kernel", to_json(kernel_of(options))},
            {"fixed_big_m", or_null(options.big_m)},
            {"signs", Json::array()}};
  for (const auto& [name, given] : options.signs) {
    for (const auto& [feature, sign] : preprocessing.resolve(name, given).features)
      json["signs"].push_back({{"feature", feature + 1}, {"sign", name_of(kSignNames, sign)}});
  }
  for (const Option& option : options_in(options)) {
    const std::optional<OptionValue> value = option.get();
    if (value && !has_own_key(option))
      std::visit([&](const auto& each) { json[std::string(option.name)] = each; }, *value);
  }
  return json;
}

Options options_from(const Json& json, const Preprocessing& preprocessing) {
  const Kernel kernel = kernel_from(json.at("kernel"));
  Options options{.c = json.at("C").get<double>(),
                  .kernel = kernel.type,
                  .degree = kernel.degree,
                  .coef0 = kernel.coef0,
                  .big_m = number_or_null(json.at("fixed_big_m"))};
  if (!kernel.is_linear()) options.gamma = kernel.gamma;
  for (const Json& entry : json.value("signs", Json::array())) {
    const std::size_t feature = entry.at("feature").get<std::size_t>() - 1;
    expect(feature < preprocessing.features(), "signs");
    options.signs[preprocessing.feature_name(feature)] =
        find_named(kSignNames, entry.at("sign").get<std::string>(), "sign").value;
  }
  expect(json.contains("formulation"), "formulation");
  for (const Option& option : options_in(options)) {
    const auto stored = json.find(std::string(option.name));
    if (stored == json.end() || stored->is_null() || has_own_key(option)) continue;
    OptionValue value = option.blank;
    std::visit([&](auto& each) { stored->get_to(each); }, value);
    option.set(value);
  }
  return options;
}

Json to_json(const Hint& hint) {
  return {{"w", hint.rule.w},
          {"alpha", hint.rule.alpha},
          {"b", hint.rule.b},
          {"r", hint.rule.r},
          {"multipliers", hint.multipliers}};
}

Hint hint_from(const Json& json) {
  Hint hint;
  json.at("w").get_to(hint.rule.w);
  json.at("alpha").get_to(hint.rule.alpha);
  json.at("b").get_to(hint.rule.b);
  json.at("r").get_to(hint.rule.r);
  json.at("multipliers").get_to(hint.multipliers);
  expect(std::ranges::all_of(hint.multipliers, [](double value) { return value >= 0; }),
         "multipliers");
  return hint;
}

void add_features(std::span<const std::uint32_t> features, Json& json) {
  for (const std::uint32_t feature : features) json["features"].push_back(feature + 1);
}

std::vector<std::uint32_t> features_from(const Json& json, std::size_t weights, std::size_t all) {
  std::vector<std::uint32_t> features;
  for (const std::size_t number : json.value("features", std::vector<std::size_t>())) {
    expect(number <= all && number > (features.empty() ? 0 : features.back() + 1), "features");
    features.push_back(static_cast<std::uint32_t>(number - 1));
  }
  expect(weights == (features.empty() ? all : features.size()), "weights");
  return features;
}

Json to_json(const Classes& classes) {
  Json json = Json::array();
  for (const Class& each : classes.all())
    json.push_back({{"name", each.name}, {"labels", each.keys}});
  if (classes.first_takes_rest()) json[0]["rest"] = true;
  return json;
}

Classes classes_from(const Json& json) {
  std::vector<Class> all;
  for (const Json& entry : json)
    all.push_back(
        {entry.at("name").get<std::string>(), entry.at("labels").get<std::vector<std::string>>()});
  expect(all.size() >= 2, "classes");
  return Classes(std::move(all), json.at(0).value("rest", false));
}

Json to_json(const SparseMatrix& matrix) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    const SparseRow row = matrix.row(i);
    Json entry{{"values", std::vector(row.values.begin(), row.values.end())}};
    if (row.size() < matrix.columns()) {
      Json& features = entry["features"] = Json::array();
      for (const std::uint32_t feature : row.features) features.push_back(feature + 1);
    }
    rows.push_back(std::move(entry));
  }
  return rows;
}

SparseMatrix matrix_from(const Json& json, std::size_t columns) {
  SparseMatrix matrix(columns);
  for (const Json& entry : json) {
    const Json& values = entry.at("values");
    const bool dense = !entry.contains("features");
    expect(values.size() == (dense ? columns : entry["features"].size()), "values");
    for (std::size_t k = 0, last = 0; k < values.size(); ++k) {
      const std::size_t feature = dense ? k + 1 : entry["features"].at(k).get<std::size_t>();
      expect(feature > last && feature <= columns, "features");
      matrix.push(feature - 1, values.at(k).get<double>());
      last = feature;
    }
    matrix.end_row();
  }
  return matrix;
}

}  // namespace svmip
