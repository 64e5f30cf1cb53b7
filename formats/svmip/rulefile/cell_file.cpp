#include "svmip/rulefile/cell_file.hpp"

#include "svmip/rulefile/json_parts.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

constexpr StoredFormat kCellFormat{"svmip-tuning-cell", 2,
                                   "delete it, and tune will solve it again"};

}  // namespace

void write_cell(const StoredCell& cell, const std::string& path, const Sources& sources) {
  const CellResult& result = cell.result;
  Json document = kCellFormat.start();
  document.update({{"signature", cell.signature},
                   {"cell", cell.number},
                   {"status", name_of(kStatusNames, result.status)},
                   {"constant", result.constant},
                   {"timed_out", result.timed_out},
                   {"correct", result.correct},
                   {"tested", result.tested},
                   {"training_accuracy", result.training_accuracy},
                   {"values", result.values},
                   {"answers", Json::array()}});
  for (const auto [mean, spread] : result.scales)
    document["scales"].push_back({{"mean", mean}, {"spread", spread}});
  for (const Hint& answer : result.answers) document["answers"].push_back(to_json(answer));
  write_file(path, document.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n",
             FileKind::TuningCell, sources);
}

StoredCell read_cell(const std::string& path) {
  StoredCell cell;
  InputFile input(path);
  kCellFormat.read(input, [&](const Json& document) {
    CellResult& result = cell.result;
    document.at("signature").get_to(cell.signature);
    document.at("cell").get_to(cell.number);
    result.status =
        find_named(kStatusNames, document.at("status").get<std::string>(), "status").value;
    document.at("constant").get_to(result.constant);
    document.at("timed_out").get_to(result.timed_out);
    document.at("correct").get_to(result.correct);
    document.at("tested").get_to(result.tested);
    document.at("training_accuracy").get_to(result.training_accuracy);
    result.values = document.value("values", std::vector<double>());
    for (const Json& scale : document.value("scales", Json::array()))
      result.scales.push_back({scale.at("mean").get<double>(), scale.at("spread").get<double>()});
    for (const Json& answer : document.at("answers")) result.answers.push_back(hint_from(answer));
  });
  return cell;
}

}  // namespace svmip
