#pragma once

#include "svmip/data/classes.hpp"
#include "svmip/data/examples.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

enum class Purpose {
  Diagnosis,  ///< Rows with a label that training never saw are left out.
  Training,   ///< Such a label, or a column that training never saw, is refused.
};

/// A further table, treated as the training file was. Ids count from 1 within it.
Examples prepare_labelled_data(const Preprocessing& preprocessing, const Classes& classes,
                               const Table& table, Purpose purpose, NoticeList& notices);

}  // namespace svmip
