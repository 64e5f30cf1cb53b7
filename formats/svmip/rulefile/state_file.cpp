#include "svmip/rulefile/state_file.hpp"

#include <algorithm>

#include "svmip/base/hash.hpp"
#include "svmip/rulefile/json_parts.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

constexpr StoredFormat kStateFormat{"svmip-state", 5, "restore a copy, or train again"};

void read_stored_examples(const Json& json, TrainingData& data) {
  data.x = matrix_from(json.at("x"), data.preprocessing.features());
  json.at("classes").get_to(data.class_of);
  json.at("weights").get_to(data.weights);
  json.at("ids").get_to(data.ids);
  json.at("ids_used").get_to(data.ids_used);
  const std::size_t n = data.x.rows();
  expect(n > 0 && data.class_of.size() == n && data.weights.size() == n && data.size() == n &&
             std::ranges::max(data.class_of) < data.classes.size() &&
             std::ranges::min(data.weights) > 0,
         "examples");
  expect(std::ranges::adjacent_find(data.ids, std::greater_equal{}) == data.ids.end() &&
             std::cmp_less_equal(number(data.ids.back()), data.ids_used),
         "ids");
}

/// Ties each stored bound to the problem and the examples that it was proved for.
std::string seal_of(const Json& problem, const TrainerState& state) {
  std::uint64_t sum = mix_text(1, problem.dump());
  const TrainingData& data = state.data;
  for (std::size_t i = 0; i < data.size(); ++i) {
    sum = mix_number(mix(sum, data.class_of[i]), data.weights[i]);
    const SparseRow x = data.x.row(i);
    for (std::size_t k = 0; k < x.size(); ++k)
      sum = mix_number(mix(sum, x.features[k]), x.values[k]);
  }
  for (const PairState& pair : state.pairs) {
    if (!pair.answer) continue;
    sum = mix(mix(sum, pair.hard ? 1 : 0), pair.proof == Proof::Checked ? 1 : 0);
    sum = mix_number(sum, pair.bound.value_or(-kInfinity));
  }
  return fmt::format("{:016x}", sum);
}

}  // namespace

void write_state(const TrainerState& state, const std::string& path) {
  if (state.problem.edit) {
    throw FileError(
        "{}: a state file cannot hold an edit function; keep the examples, and build the trainer "
        "from them again",
        path);
  }
  const TrainingData& data = state.data;
  Json document = kStateFormat.start();
  document["problem"] = to_json(state.problem, data.preprocessing);
  document["classes"] = to_json(data.classes);
  document["preprocessing"] = to_json(data.preprocessing);
  document["pairs"] = Json::array();
  for (const PairState& pair : state.pairs) {
    document["pairs"].push_back(!pair.answer ? Json()
                                             : Json{{"hard_margin", pair.hard},
                                                    {"objective", pair.objective},
                                                    {"bound", or_null(pair.bound)},
                                                    {"solver", pair.solver},
                                                    {"proof", name_of(kProofNames, pair.proof)},
                                                    {"answer", to_json(*pair.answer)}});
    add_features(pair.features, document["pairs"].back());
  }
  const std::string seal = seal_of(document["problem"], state);
  document["seal"] = seal;
  Json& examples = document["examples"];
  examples["ids_used"] = data.ids_used;
  examples["ids"] = data.ids;
  examples["classes"] = data.class_of;
  examples["weights"] = data.weights;
  examples["x"] = to_json(data.x);
  write_file(path, document.dump() + "\n", FileKind::State, data.preprocessing.sources);
}

TrainerState read_state(const std::string& path) {
  InputFile input(path);
  return read_state(input);
}

TrainerState read_state(InputFile& input) {
  TrainerState state;
  kStateFormat.read(input, [&](const Json& document) {
    TrainingData& data = state.data;
    data.classes = classes_from(document.at("classes"));
    data.preprocessing = preprocessing_from(document.at("preprocessing"), data.classes);
    read_stored_examples(document.at("examples"), data);
    state.problem = options_from(document.at("problem"), data.preprocessing);
    for (const Json& entry : document.at("pairs")) {
      PairState& pair = state.pairs.emplace_back();
      if (entry.is_null()) continue;
      Hint answer = hint_from(entry.at("answer"));
      const std::size_t weights = answer.rule.w.size();
      pair = {std::move(answer),
              weights == 0 ? std::vector<std::uint32_t>()
                           : features_from(entry, weights, data.x.columns()),
              entry.at("hard_margin").get<bool>(),
              entry.at("objective").get<double>(),
              number_or_null(entry.at("bound")),
              entry.at("solver").get<std::string>(),
              find_named(kProofNames, entry.value("proof", "solver"), "proof").value};
    }
    const std::size_t classes = data.classes.size();
    expect(state.pairs.size() == classes * (classes - 1) / 2, "pairs");
    const bool sealed = document.value("seal", "") ==
                        seal_of(document.at("problem"), state);  // Version 1 has none.
    for (PairState& pair : state.pairs) pair.sealed = sealed;
  });
  state.data.preprocessing.sources = input.sources().readers_only();
  return state;
}

}  // namespace svmip
