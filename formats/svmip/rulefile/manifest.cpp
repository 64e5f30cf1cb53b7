#include "svmip/rulefile/manifest.hpp"

#include <algorithm>
#include <filesystem>

#include "svmip/rulefile/json_parts.hpp"

namespace svmip {
namespace {

constexpr StoredFormat kManifestFormat{"svmip-manifest", 5,
                                       "copy it again, or export the model again"};

Dataset examples_from(const Json& json, std::size_t features) {
  Dataset data;
  data.x = matrix_from(json.at("x"), features);
  json.at("y").get_to(data.y);
  json.at("weights").get_to(data.weights);
  json.at("ids").get_to(data.ids);
  const std::size_t n = data.x.rows();
  expect(data.y.size() == n && data.weights.size() == n && data.ids.size() == n &&
             std::ranges::all_of(data.y, [](double y) { return std::abs(y) == 1; }) &&
             std::ranges::all_of(data.weights, [](double weight) { return weight > 0; }),
         "examples");
  return data;
}

}  // namespace

ModelSignature ModelSignature::of(const Model& model) {
  return {fmt::format("{:016x}", model.fingerprint()), model.rows().size(), model.columns().size(),
          model.nonzeros()};
}

std::string ModelSignature::difference(const Model& model) const {
  const ModelSignature now = of(model);
  if (now.fingerprint == fingerprint) return {};
  std::vector<std::string> changes;
  const auto compare = [&](std::size_t before, std::size_t after, std::string_view noun) {
    if (before != after)
      changes.push_back(fmt::format("{} where the export had {}", count_of(after, noun), before));
  };
  compare(rows, now.rows, "row");
  compare(columns, now.columns, "column");
  if (changes.empty()) compare(nonzeros, now.nonzeros, "nonzero");
  return changes.empty() ? "a bound, coefficient or name has changed" : join(changes, ", ");
}

std::string manifest_path(const std::string& model_path) { return model_path + ".svmip.json"; }

std::optional<std::string> find_manifest(const std::string& model_path) {
  const std::string other = model_path.ends_with(".gz")
                                ? model_path.substr(0, model_path.size() - 3)
                                : model_path + ".gz";
  for (const std::string& path : {manifest_path(model_path), manifest_path(other)}) {
    if (std::error_code unknown; std::filesystem::exists(path, unknown)) return path;
  }
  return std::nullopt;
}

std::string require_manifest(const std::string& model_path) {
  if (const std::optional<std::string> path = find_manifest(model_path)) return *path;
  throw FileError(
      "the manifest {} is missing; copy it from where export wrote it, or name it with `manifest`",
      manifest_path(model_path));
}

std::string format_manifest(const Manifest& manifest) {
  Json document = kManifestFormat.start();
  if (manifest.margin_unsettled) document["margin_unsettled"] = true;
  document.update(to_json(manifest.options, manifest.preprocessing));
  document["hard_margin"] = manifest.options.margin == Margin::Hard;
  document["valid_big_m"] = or_null(manifest.valid_big_m);
  document["known_objective"] = or_null(manifest.known_objective);
  document["tightened"] = manifest.tightened;
  if (manifest.constrained) document["constrained"] = true;
  document["model"] = {{"fingerprint", manifest.model.fingerprint},
                       {"rows", manifest.model.rows},
                       {"columns", manifest.model.columns},
                       {"nonzeros", manifest.model.nonzeros}};
  document["classes"] = to_json(manifest.classes);
  document["preprocessing"] = to_json(manifest.preprocessing);
  Json& examples = document["examples"];
  examples["ids"] = manifest.data.ids;
  examples["y"] = manifest.data.y;
  examples["weights"] = manifest.data.weights;
  examples["x"] = to_json(manifest.data.x);
  return document.dump() + "\n";
}

Manifest read_manifest(const std::string& path) {
  InputFile input(path);
  return read_manifest(input);
}

Manifest read_manifest(InputFile& input) {
  Manifest manifest;
  kManifestFormat.read(input, [&](const Json& document) {
    manifest.valid_big_m = number_or_null(document.at("valid_big_m"));
    manifest.known_objective = number_or_null(document.at("known_objective"));
    document.at("tightened").get_to(manifest.tightened);
    manifest.constrained = document.value("constrained", false);
    manifest.margin_unsettled = document.value("margin_unsettled", false);

    const Json& model = document.at("model");
    model.at("fingerprint").get_to(manifest.model.fingerprint);
    model.at("rows").get_to(manifest.model.rows);
    model.at("columns").get_to(manifest.model.columns);
    model.at("nonzeros").get_to(manifest.model.nonzeros);
    manifest.classes = classes_from(document.at("classes"));
    expect(manifest.classes.size() == 2, "classes");
    manifest.preprocessing = preprocessing_from(document.at("preprocessing"), manifest.classes);
    manifest.options = options_from(document, manifest.preprocessing);
    manifest.options.margin = document.at("hard_margin").get<bool>() ? Margin::Hard : Margin::Soft;
    manifest.data = examples_from(document.at("examples"), manifest.preprocessing.features());
  });
  manifest.preprocessing.sources = input.sources();
  return manifest;
}

}  // namespace svmip
