// The cross-validation behind tuning, probabilities and suspects. This header is not installed.
#pragma once

#include "svmip/api/access.hpp"
#include "svmip/rule/threshold.hpp"
#include "svmip/tune/cells.hpp"

namespace svmip {

struct CrossValidation {
  Grid grid;
  Cells cells;
};

CrossValidation cross_validate(const Data& data, const Options& problem, const TuneOptions& grids,
                               const Settings& settings, RareClasses rare = RareClasses::AsGiven,
                               std::span<const AddedModel> added = {});

/// What a training needs for probabilities.
struct Calibrations {
  std::vector<Calibration> pairs;  ///< Empty if some fold gave no rule.
  std::optional<Validation> validation;
  std::optional<double> threshold{};
  std::vector<Scored> held_out{};  ///< With their probabilities, if a threshold was chosen.
};

Calibrations calibrate(const Data& data, const Options& problem, const Settings& settings,
                       NoticeList& notices);

/// For a training that was given these calibrations.
Result result_of(Training training, EvaluationSet evaluated, const Calibrations& folds);

}  // namespace svmip
