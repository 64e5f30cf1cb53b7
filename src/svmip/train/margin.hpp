// Margin::Auto: a hard margin if one exists, and otherwise a soft one.
#pragma once

#include "svmip/train/accept/outcome.hpp"

namespace svmip {

struct SettledMargin {
  Problem problem;
  NoticeList notices{};
  /// Not Proved if the margin is soft only because no hard one was found.
  Stopped stopped = Stopped::Proved;

  /// Adds the notices to an outcome of `problem`. If the margin is uncertain, nothing is proved.
  void qualify(Outcome& outcome) const;
};

/// Under any other margin, the problem as it is.
SettledMargin settle_margin(const Problem& problem, const SolveOptions& options);

SettledMargin unsettled_margin(const Problem& soft, Stopped cause);

/// What a certain margin came to, in words.
Notice margin_notice(const Problem& settled);

}  // namespace svmip
