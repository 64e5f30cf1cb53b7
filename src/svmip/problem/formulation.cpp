#include "svmip/problem/formulation.hpp"

#include <algorithm>
#include <array>

#include "svmip/problem/regulariser.hpp"

namespace svmip {

const NormTraits& traits_of(Norm norm) {
  // The kink solver's steps are dense in the features, and GSVM1's cuts multiply with them.
  static constexpr std::array<NormTraits, 7> kAll{{
      {.norm = Norm::L2,
       .make = make_l2,
       .quadratic = true,
       .squared_length = true,
       .of_f_alone = true,
       .most_search_features = 100},
      {.norm = Norm::L2InAlpha,
       .make = make_l2_in_alpha,
       .quadratic = true,
       .squared_length = true,
       .of_f_alone = true,
       .most_search_features = 100},
      {.norm = Norm::L1, .make = make_l1, .of_f_alone = true, .most_search_features = 100},
      {.norm = Norm::LInfinity,
       .make = make_l_infinity,
       .of_f_alone = true,
       .most_search_features = 100},
      {.norm = Norm::Gsvm1, .make = make_gsvm1, .sums_alpha = true, .most_search_features = 15},
      {.norm = Norm::Gsvm2, .make = make_gsvm2, .sums_scores = true, .most_search_features = 100},
      {.norm = Norm::Rsvm, .make = make_rsvm, .chooses_margin = true},
  }};
  return *std::ranges::find(kAll, norm, &NormTraits::norm);
}

std::string_view model_kind(Norm norm, const Loss& loss) {
  const bool quadratic = traits_of(norm).quadratic || loss.squared;
  if (loss.is_capped()) return quadratic ? "MIQP" : "MILP";
  return quadratic ? "QP" : "LP";
}

std::span<const Formulation> formulations() {
  static constexpr std::array<Formulation, 18> kAll{
      {{"svm", Norm::L2, kHinge, true, "L2 norm, hinge loss"},
       {"lpsvm", Norm::L1, kHinge, false, "L1 norm, hinge loss"},
       {"linfsvm", Norm::LInfinity, kHinge, false, "L-infinity norm, hinge loss"},
       {"gsvm1", Norm::Gsvm1, kHinge, true, "sum of |alpha|, hinge loss"},
       {"gsvm2", Norm::Gsvm2, kHinge, true, "sum of |f(x)|, hinge loss"},
       {"rsvm", Norm::Rsvm, kHinge, true, "largest margin r, hinge loss"},
       {"svm-sq", Norm::L2, kSquaredHinge, true, "L2 norm, squared hinge loss"},
       {"lpsvm-sq", Norm::L1, kSquaredHinge, false, "L1 norm, squared hinge loss"},
       {"svmip1", Norm::L2, kRamp, false, "L2 norm, ramp loss"},
       {"svmip2", Norm::L2InAlpha, kRamp, true, "L2 norm in alpha, ramp loss"},
       {"milpsvm-rl", Norm::L1, kRamp, false, "L1 norm, ramp loss"},
       {"linfsvm-rl", Norm::LInfinity, kRamp, false, "L-infinity norm, ramp loss"},
       {"gsvm1-rl", Norm::Gsvm1, kRamp, true, "sum of |alpha|, ramp loss"},
       {"gsvm2-rl", Norm::Gsvm2, kRamp, true, "sum of |f(x)|, ramp loss"},
       {"rsvm-rl", Norm::Rsvm, kRamp, true, "largest margin r, ramp loss"},
       {"svm-01", Norm::L2, kZeroOne, true, "L2 norm, 0-1 loss"},
       {"lpsvm-01", Norm::L1, kZeroOne, false, "L1 norm, 0-1 loss"},
       {"linfsvm-01", Norm::LInfinity, kZeroOne, false, "L-infinity norm, 0-1 loss"}}};
  return kAll;
}

}  // namespace svmip
