#include "svmip/files/solution_files.hpp"

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return svmip::fuzz(bytes, size, [](svmip::InputFile& input) {
    svmip::InputFile log = svmip::InputFile::from_text("log", std::string(input.rest()));
    svmip::read_log(log, svmip::Sense::Minimise);
    svmip::Model model;
    model.add_column({"x"});
    model.add_column({"y"});
    svmip::match_solution(svmip::read_solution(input), model);
  });
}
