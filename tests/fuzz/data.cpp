#include "svmip/data/training_data.hpp"
#include "svmip/datafile/readers.hpp"

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return svmip::fuzz(bytes, size, [](svmip::InputFile& input) {
    svmip::NoticeList notices;
    const svmip::Table table = svmip::read_table(input);
    if (!table.sparse || table.sparse->columns() < 10000)
      svmip::prepare_training_data(table, {}, notices);
  });
}
