#pragma once

#include <array>

#include "svmip/base/named.hpp"

namespace svmip {

/// The vector instructions on which the vertex bound can run.
enum class InstructionSet { Portable, Avx2, Avx512 };

inline constexpr std::array<Named<InstructionSet>, 3> kInstructionSetNames{
    {{"portable", InstructionSet::Portable},
     {"avx2", InstructionSet::Avx2},
     {"avx512", InstructionSet::Avx512}}};

/// The widest that this processor has. It also has all that come before.
InstructionSet widest_instruction_set();

}  // namespace svmip
