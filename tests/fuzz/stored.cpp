// The rule, manifest and state readers, each of which refuses the others' files.
#include "fuzz.hpp"
#include "svmip/rulefile/manifest.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "svmip/rulefile/state_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  svmip::fuzz(bytes, size, [](svmip::InputFile& input) { svmip::read_rule(input); });
  svmip::fuzz(bytes, size, [](svmip::InputFile& input) { svmip::read_manifest(input); });
  return svmip::fuzz(bytes, size, [](svmip::InputFile& input) { svmip::read_state(input); });
}
