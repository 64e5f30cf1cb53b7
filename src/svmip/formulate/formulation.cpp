#include "svmip/formulate/formulation.hpp"

#include <array>

namespace svmip {

std::string_view model_kind(Norm norm, Loss loss) {
  const bool quadratic = norm == Norm::L2 || norm == Norm::L2InAlpha;
  if (loss == Loss::Ramp) return quadratic ? "MIQP" : "MILP";
  return quadratic ? "QP" : "LP";
}

std::span<const Formulation> formulations() {
  static constexpr std::array<Formulation, 13> kAll{
      {{"svm", Norm::L2, Loss::Hinge, true, "L2 norm, hinge loss"},
       {"lpsvm", Norm::L1, Loss::Hinge, false, "L1 norm, hinge loss"},
       {"linfsvm", Norm::LInfinity, Loss::Hinge, false, "L-infinity norm, hinge loss"},
       {"gsvm1", Norm::Gsvm1, Loss::Hinge, true, "sum of |alpha|, hinge loss"},
       {"gsvm2", Norm::Gsvm2, Loss::Hinge, true, "sum of |f(x)|, hinge loss"},
       {"rsvm", Norm::Rsvm, Loss::Hinge, true, "largest margin r, hinge loss"},
       {"svmip1", Norm::L2, Loss::Ramp, false, "L2 norm, ramp loss"},
       {"svmip2", Norm::L2InAlpha, Loss::Ramp, true, "L2 norm in alpha, ramp loss"},
       {"milpsvm-rl", Norm::L1, Loss::Ramp, false, "L1 norm, ramp loss"},
       {"linfsvm-rl", Norm::LInfinity, Loss::Ramp, false, "L-infinity norm, ramp loss"},
       {"gsvm1-rl", Norm::Gsvm1, Loss::Ramp, true, "sum of |alpha|, ramp loss"},
       {"gsvm2-rl", Norm::Gsvm2, Loss::Ramp, true, "sum of |f(x)|, ramp loss"},
       {"rsvm-rl", Norm::Rsvm, Loss::Ramp, true, "largest margin r, ramp loss"}}};
  return kAll;
}

}  // namespace svmip
