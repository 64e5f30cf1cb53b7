#include "svmip/tune/cell_store.hpp"

#include <fmt/ranges.h>

#include <filesystem>

#include "svmip/base/hash.hpp"
#include "svmip/base/option.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {
namespace {

std::string fingerprint(const Examples& examples) {
  std::uint64_t state = examples.x.columns();
  for (std::size_t i = 0; i < examples.size(); ++i) {
    state = mix_number(mix(state, examples.class_of[i]), examples.weights[i]);
    const SparseRow row = examples.x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      state = mix_number(mix(state, row.features[k]), row.values[k]);
  }
  return fmt::format("{} with fingerprint {:016x}", count_of(examples.size(), "example"), state);
}

/// The keys of a signature are part of the stored format, where they are spelt as flags.
std::string key_for(std::string_view option) {
  std::string key = fmt::format("--{}", option);
  std::ranges::replace(key, '_', '-');
  return key;
}

std::string option_in(const std::string& key) {
  std::string name = key.substr(2);
  std::ranges::replace(name, '-', '_');
  return name == "sign" ? "signs" : name == "gamma_grid" ? "gammas" : name;
}

TuningSignature sign(const TuningData& data, const Grid& grid, const CellOptions& cells,
                     const SolveOptions& options) {
  const TuneOptions& tune = grid.options();
  Options problem = grid.candidates().front().problem;
  for (const GridPoint& each : grid.candidates())
    problem.cap = std::max(problem.cap, each.problem.cap);
  if (!tune.features_grid.empty()) problem.max_features.reset();
  std::string weightings;
  for (const Weighting each : tune.weight_grid)
    weightings += fmt::format("{} ", name_of(kWeightingNames, each));
  std::string signs;
  const Constraints constraints = constraints_for(problem, data.whole.preprocessing);
  for (const auto& [feature, sign] : constraints.signs)
    signs += fmt::format("{}{} ", feature + 1, name_of(kSignNames, sign));
  TuningSignature signature{
      {"data", fingerprint(data.whole)},
      {"--scale", std::string(name_of(kScalingNames, data.whole.preprocessing.scaling))},
      {"--class-weight", join(data.options.class_weight, ",")},
      {"--grid", fmt::format("{}", fmt::join(tune.grid, ","))},
      {"--gamma-grid",
       problem.kernel == KernelType::Linear ? "" : fmt::format("{}", fmt::join(tune.gammas, ","))},
      {"--formulation", join(tune.formulations, ",")},
      {"--folds", std::to_string(tune.folds)},
      {"--repeats", std::to_string(tune.repeats.value_or(1))},
      {"--nested", tune.nested ? "yes" : "no"},
      {"--cap-grid", fmt::format("{}", fmt::join(tune.cap_grid, ","))},
      {"--weight-grid", grid.adds_weights() ? "" : weightings},
      {"--auto", cells.method.brief ? "yes" : ""},
      {"--sign", signs},
      {"--features-grid", fmt::format("{}", fmt::join(tune.features_grid, ","))},
      {"--solver", name_of(cells.method)},
      {"--time-limit", cells.seconds ? fmt::format("{}", *cells.seconds) : "none"},
      {"--gap", fmt::format("{}", options.gap)},
      {"--seed", std::to_string(options.seed)}};
  if (const auto most = data.options.thresholds) signature["--thresholds"] = std::to_string(*most);
  constexpr std::array kNotAsTheyAre{
      "formulation", "c",          "gamma",           "signs",
      "probability", "min_recall", "min_specificity", "min_precision"};
  for (const Option& option : options_in(problem)) {
    if (std::ranges::count(kNotAsTheyAre, option.name) == 0)
      signature[key_for(option.name)] = option.text();
  }
  return signature;
}

}  // namespace

CellStore::CellStore(std::string folder, const TuningData& data, const Grid& grid,
                     const CellOptions& cells, const SolveOptions& options)
    : folder_(std::move(folder)),
      cells_(grid.cells()),
      signature_(sign(data, grid, cells, options)),
      sources_(data.table.sources) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error)
    throw InputError("cannot create {}: {}; choose another `work`", folder_, error.message());
}

std::vector<std::optional<CellResult>> CellStore::load() const {
  std::vector<std::optional<CellResult>> results(cells_);
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with("cell-") || !name.ends_with(".json")) continue;
    StoredCell stored = read_cell(entry.path().string());
    Options usual;  // An option that is newer than the cell had its default there.
    for (const Option& option : options_in(usual)) {
      const auto [stated, is_new] = stored.signature.emplace(key_for(option.name), "");
      if (is_new || stated->second == "none") stated->second = option.text();
    }
    for (const auto& [what, now] : signature_) {
      const bool any_order = what == "--sign";
      if (any_order
              ? std::ranges::is_permutation(split_words(stored.signature[what]), split_words(now))
              : stored.signature[what] == now)
        continue;
      throw InputError(
          "{} is from a tuning with other {}: '{}' there, and '{}' here; use the same, or another "
          "`work` folder",
          entry.path().string(),
          what == "data" ? Message("data") : Message("options (`{}`)", option_in(what)),
          stored.signature[what], now);
    }
    if (stored.number >= cells_)
      throw InputError("{}: the cell's number is damaged; delete the file", entry.path().string());
    results[stored.number] = std::move(stored.result);
  }
  return results;
}

void CellStore::save(std::size_t cell, const CellResult& result) const {
  write_cell({signature_, cell, result}, fmt::format("{}/cell-{:05}.json", folder_, cell),
             sources_);
}

}  // namespace svmip
