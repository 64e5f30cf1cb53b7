#pragma once

#include <cstdint>

#include "svmip/text/input_file.hpp"

namespace svmip {

/// A reader may refuse its input with an Error. Anything else that it does is a finding.
template <typename Read>
int fuzz(const std::uint8_t* bytes, std::size_t size, Read read) {
  InputFile input = InputFile::from_text("fuzz", std::string(bytes, bytes + size));
  try {
    read(input);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace svmip
