// The whole public interface. docs/library.md is its manual.
//
//   const svmip::Data data({{0, 1}, {1, 2}, {2, 0}, {3, 1}}, {-1, -1, 1, 1});
//   const svmip::Result result = svmip::train(data, {.formulation = "svm", .c = 10});
//   std::cout << result.rule->predict({3, 0}) << '\n';
//
// Bad input throws InputError, a solution that fails its check CheckError, and a solver that breaks
// SolverError. Infeasibility and time limits are results. Separate calls may run on separate
// threads, and may share a Data or a Rule.
#pragma once

#include "svmip/api/blocks.hpp"
#include "svmip/api/catalogue.hpp"
#include "svmip/api/explain.hpp"
#include "svmip/api/files.hpp"
#include "svmip/api/json.hpp"
#include "svmip/api/models.hpp"
#include "svmip/api/plugins.hpp"
#include "svmip/api/scorecard.hpp"
#include "svmip/api/study.hpp"
#include "svmip/api/trainer.hpp"
#include "svmip/api/training.hpp"
#include "svmip/api/tuning.hpp"
#include "svmip/base/error.hpp"
#include "svmip/base/option.hpp"
#include "svmip/solvers/coin/osi.hpp"
