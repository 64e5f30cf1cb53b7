// Steps of the fingerprints that stored files hold, so their results must never change.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace svmip {

inline std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
  state = (state ^ value) * 0x9E3779B97F4A7C15ULL;
  return state ^ (state >> 29U);
}

inline std::uint64_t mix_text(std::uint64_t state, std::string_view text) {
  for (const char c : text) state = mix(state, static_cast<unsigned char>(c));
  return state;
}

inline std::uint64_t mix_number(std::uint64_t state, double value) {
  return mix(state, std::bit_cast<std::uint64_t>(value + 0.0));  // Adding 0 turns -0 into 0.
}

}  // namespace svmip
