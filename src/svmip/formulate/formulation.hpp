#pragma once

#include <span>
#include <string_view>

#include "svmip/rule/loss.hpp"

namespace svmip {

enum class Norm { L2, L2InAlpha, L1, LInfinity, Gsvm1, Gsvm2, Rsvm };

/// A named pairing of a regulariser with a loss.
struct Formulation {
  std::string_view name;
  Norm norm;
  Loss loss;
  bool takes_kernels;
  std::string_view summary;
};

/// "LP", "QP", "MILP" or "MIQP".
std::string_view model_kind(Norm norm, Loss loss);

std::span<const Formulation> formulations();

}  // namespace svmip
