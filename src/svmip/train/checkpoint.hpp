// A checkpoint is a folder. Its newest split holds all that was open at some moment, and deals that
// out among shares. Each share's file holds what is left of it. A share with no sound file is as
// the split dealt it, so no fault in the folder can close a part.
#pragma once

#include "svmip/base/options.hpp"
#include "svmip/base/outputs.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

class Problem;
class Search;
struct Incumbent;
struct SearchResult;

/// Makes the problem's search, in the coordinates of an earlier one unless those are empty.
using MakeSearch = std::function<std::unique_ptr<Search>(std::string_view coordinates)>;

struct Checkpoint {
  std::string folder;
  std::optional<Shard> shard{};
  Sources sources{};

  /// The best rule that earlier runs have left, if any.
  [[nodiscard]] Incumbent saved_rule(const Problem& problem) const;
  /// Replaces that rule, if there is one and this is better.
  void improve_rule(const Problem& problem, const Incumbent& best) const;
  /// Goes on from what the folder holds, and keeps it up to date. The bound is for the whole
  /// problem. Throws InputError if the folder is another problem's, or its split is damaged.
  SearchResult search(const Problem& problem, const MakeSearch& make, const SolveOptions& options,
                      NoticeList& notices) const;
};

}  // namespace svmip
