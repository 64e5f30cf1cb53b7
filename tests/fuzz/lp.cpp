#include "svmip/lp/reader.hpp"

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return svmip::fuzz(bytes, size, [](svmip::InputFile& input) { svmip::read_lp(input); });
}
