#pragma once

#include <array>

#include "svmip/base/named.hpp"

namespace svmip {

/// The vector instructions on which the hot loops can run.
enum class InstructionSet { Portable, Avx2, Avx512 };

inline constexpr std::array<Named<InstructionSet>, 3> kInstructionSetNames{
    {{"portable", InstructionSet::Portable},
     {"avx2", InstructionSet::Avx2},
     {"avx512", InstructionSet::Avx512}}};

/// The widest that this processor has. It also has all that come before.
InstructionSet widest_instruction_set();

/// Four numbers that are worked on at once. In memory they may start at any double.
using Four = double __attribute__((vector_size(32)));
// NOLINTNEXTLINE(modernize-use-using): Clang would ignore the alignment in a using declaration.
typedef double StoredFour __attribute__((vector_size(32), aligned(8)));
inline const StoredFour& four_at(const double* first) {
  return *reinterpret_cast<const StoredFour*>(first);
}

#if defined(__x86_64__)
template <typename Work>
[[gnu::target("avx2,fma,popcnt"), gnu::flatten]] auto on_avx2(const Work& work) {
  return work();
}
#endif

/// Runs `work` and all that it inlines as compiled for AVX2 and its bit count, if the processor has
/// that. The last digits of a sum may then differ between processors.
template <typename Work>
auto on_wide_vectors(const Work& work) {
#if defined(__x86_64__)
  static const bool wide = widest_instruction_set() != InstructionSet::Portable;
  if (wide) return on_avx2(work);
#endif
  return work();
}

}  // namespace svmip
