#include "fuzz.hpp"
#include "svmip/rulefile/events.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  svmip::Preprocessing table;
  table.label_name = "label";
  table.inputs = {{"x", 0}, {"colour", 1}};
  table.inputs.back().type = svmip::ColumnType::Category;
  table.inputs.back().levels = svmip::Levels({"blue", "red"});
  table.weight = {"weight", 3};
  svmip::Preprocessing sparse;
  sparse.sparse = {1, 2};
  for (const svmip::Preprocessing& trained : {table, sparse}) {
    svmip::fuzz(bytes, size, [&](svmip::InputFile& input) {
      svmip::parse_event(input.rest(), trained, input.path(), 1);
    });
  }
  return 0;
}
