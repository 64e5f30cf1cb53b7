// The page that an audit of a model file ends in.
#pragma once

#include <span>

#include "svmip/base/results.hpp"
#include "svmip/model/outline.hpp"
#include "svmip/report/page.hpp"

namespace svmip {

struct Review {
  const std::string& path;
  const ModelSize& size;
  std::span<const Named<Interval>> ranges;
  const Outline& outline;
  std::span<const Finding> findings;
  std::size_t ignored;
};

/// The `most` largest families of rows under their headings, and then those of columns.
TableRows table_of(const Outline& outline, std::size_t most);

std::string format_review(const Review& review, const OptionNamer& namer);

}  // namespace svmip
