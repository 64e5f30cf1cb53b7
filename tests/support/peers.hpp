// Small random models, and what SCIP says of them. Nothing of svmip reads its answers.
#pragma once

#include <optional>
#include <random>

#include "support.hpp"

namespace svmip::test {

struct ModelShape {
  std::size_t rows = 6;
  std::size_t columns = 6;
  bool integers = false;
  bool sets = false;  ///< And semi-continuous columns, and indicators.
  bool bounded = true;
};

/// With small whole coefficients. It may be infeasible.
Model small_model(std::mt19937_64& random, const ModelShape& shape);

struct PeerAnswer {
  std::string status;  ///< As SCIP words it, such as "infeasible".
  std::optional<double> objective;
};

/// One run of SCIP for all the files.
std::vector<PeerAnswer> ask_scip(const Scratch& scratch, const std::vector<std::string>& files);
std::vector<PeerAnswer> ask_scip(const Scratch& scratch, const std::vector<Model>& models);

}  // namespace svmip::test
