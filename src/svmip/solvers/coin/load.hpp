// Shared by the Clp and Cbc back ends. Nothing outside this folder includes it.
#pragma once

#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <functional>

#include "svmip/base/deadline.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// Loads the linear part of a model, silently.
void load_model(const Model& model, ClpSimplex& simplex);

/// The value, unless it is so large that Clp would abort the process. Then throws InputError.
double coin_entry(double value, std::string_view owner);

inline double coin_bound(double value) {
  return std::isinf(value) ? std::copysign(COIN_DBL_MAX, value) : value;
}

/// Ends the simplex method when `stop` says so. Clp's own limit counts processor time.
class StopHandler final : public ClpEventHandler {
 public:
  explicit StopHandler(std::function<bool()> stop) : stop_(std::move(stop)) {}

  int event(Event which) override { return which == endOfIteration && stop_() ? 0 : -1; }
  [[nodiscard]] ClpEventHandler* clone() const override { return new StopHandler(*this); }

 private:
  std::function<bool()> stop_;
};

}  // namespace svmip
