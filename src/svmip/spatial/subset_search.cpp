#include "svmip/spatial/subset_search.hpp"

#include <algorithm>

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/rule_space.hpp"

#include "svmip/problem/subsets.hpp"

namespace svmip {
namespace {

/// A fit on more numbers than this takes gigabytes, so such a branch keeps its parent's bound.
constexpr double kMostFittedNumbers = 1e7;

/// Where there are too few to choose from, all of them are the one choice.
double full_subsets(std::size_t units, std::size_t room) {
  return binomial(units, std::min(units, room));
}

/// The subsets that have all of `chosen`, and any of the units of `order` from `next` on.
struct Branch {
  Units chosen;
  std::shared_ptr<const Units> order;
  std::size_t next = 0;
  double least = 0;
  std::size_t excluded = 0;
  /// The work of the subsets that were split off since the last fit. Another fit must cost less.
  double credit = kInfinity;

  [[nodiscard]] std::size_t candidates() const { return order->size() - next; }
  /// Roughly how many subsets it holds.
  [[nodiscard]] double count(const Subsets& subsets) const {
    return full_subsets(candidates(), subsets.most_units() - chosen.size());
  }
  [[nodiscard]] Units with_next() const {
    Units units = chosen;
    units.push_back((*order)[next]);
    return units;
  }
  [[nodiscard]] Units allowed() const {
    Units units = chosen;
    units.insert(units.end(), order->begin() + static_cast<std::ptrdiff_t>(next), order->end());
    return units;
  }

  [[nodiscard]] double bound() const { return least; }
  [[nodiscard]] std::size_t bytes() const { return chosen.size() * sizeof(UnitId); }
  [[nodiscard]] static bool is_quick() { return false; }
  /// The subsets nearest to the most promising one come first.
  [[nodiscard]] bool waits_for(const Branch& other) const {
    return std::pair(excluded, other.chosen.size()) > std::pair(other.excluded, chosen.size());
  }
  static void transfer(auto& archive, auto& self) {
    Units units = self.order ? *self.order : Units();
    archive(self.chosen, units, self.next, self.least, self.excluded, self.credit);
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(self)>>)
      self.order = std::make_shared<Units>(std::move(units));
  }
};

double work_of_fit(std::size_t units) { return std::pow(static_cast<double>(units + 1), 2); }

/// Passes over the candidates that the budget has no room for. True if one subset is left.
bool is_single(const Subsets& subsets, Branch& branch) {
  const std::size_t room = subsets.most_units() - branch.chosen.size();
  if (room == 0) branch.next = branch.order->size();
  while (branch.candidates() > 0 && !subsets.fits(branch.with_next())) ++branch.next;
  return branch.candidates() <= room && subsets.fits(branch.allowed());
}

/// Takes from a branch the subsets that have its next candidate.
Branch split_off(const Subsets& subsets, Branch& branch) {
  Branch with = branch;
  with.chosen = branch.with_next();
  with.next = ++branch.next;
  with.credit = 0;
  ++branch.excluded;
  branch.credit += with.count(subsets) * work_of_fit(subsets.most_units());
  return with;
}

/// What the threads of one search share.
struct SubsetSetting {
  Subsets subsets;
  SharedBest best;
  double total = full_subsets(subsets.units(), subsets.most_units());  ///< That fill the budget.
  std::size_t memory = 0;                                              ///< For each thread.
  std::atomic<double> searched = 0;
  std::function<void()> report{};
};

class BranchExpander final : public Expander<Branch> {
 public:
  BranchExpander(SubsetSetting& setting, const SolveOptions& options)
      : Expander(setting.best, options),
        setting_(setting),
        subsets_(setting.subsets),
        problem_(subsets_.problem()) {}

  void expand(Branch branch, std::vector<Branch>& open) override {
    if (is_single(subsets_, branch)) {
      problem_.loss().is_capped() ? search(branch) : fit(branch);
      if (!deadline().reached()) return let_go(branch.least);
    } else if (worth_fitting(branch)) {
      fit(branch);
    } else {
      open.push_back(split_off(subsets_, branch));
    }
    if (!closes(branch.least)) open.push_back(std::move(branch));
  }

 private:
  [[nodiscard]] bool worth_fitting(const Branch& branch) const {
    const std::size_t units = branch.chosen.size() + branch.candidates();
    if (problem_.loss().is_capped() || branch.credit < work_of_fit(units)) return false;
    return static_cast<double>(problem_.data().x.nonzeros()) * static_cast<double>(units) /
               static_cast<double>(subsets_.units()) <=
           kMostFittedNumbers;
  }

  /// Bounds the branch, and puts first the candidates that the fit leans on, whose exclusion will
  /// raise the bound most.
  void fit(Branch& branch) {
    count(1);
    branch.credit = 0;
    const Restriction part = subsets_.restrict_to(branch.allowed());
    const std::unique_ptr<HingeFitter> fitter = make_fitter(part.problem);
    fitter->start_from({part.narrow(best().get().rule)});
    const std::optional<Fit> found = fitter->fit(problem_.costs(), deadline());
    if (!found) return;
    branch.least = std::max(branch.least, found->bound);
    if (branch.least >= cutoff()) return;
    const Coefficients rule = part.widen(found->rule, problem_);
    best().offer({rule, problem_.objective(rule)});
    auto order = std::make_shared<Units>(
        branch.order->begin() + static_cast<std::ptrdiff_t>(branch.next), branch.order->end());
    subsets_.sort_by_effect(rule, *order);
    subsets_.put_contested_first(*order);
    branch.order = std::move(order);
    branch.next = 0;
  }

  void search(Branch& branch) {
    const Restriction part = subsets_.restrict_to(branch.allowed());
    const double before = best().objective();
    SolveOptions alone{.deadline = deadline(), .gap = options().gap, .seed = options().seed};
    alone.progress = [this](const Progress& /*of_this_subset*/) { setting_.report(); };
    if (setting_.total == 1) alone = options();
    const SearchResult result =
        spatial_search(part.problem, {part.problem.constant_rule(), before}, alone,
                       {.memory = setting_.memory, .anneals = false});
    if (result.best.objective < before)
      best().offer({part.widen(result.best.rule, problem_), result.best.objective});
    branch.least = std::max(branch.least, result.bound);
    count(result.nodes);
    setting_.searched += 1;
  }

  SubsetSetting& setting_;
  const Subsets& subsets_;
  const Problem& problem_;
};

class SubsetSearch final : public TreeSearch<Branch> {
 public:
  SubsetSearch(const Problem& problem, Incumbent start, double bound, std::size_t memory)
      : setting_{Subsets(problem), {problem, std::move(start)}}, memory_(memory) {
    Units order = setting_.subsets.by_promise(setting_.best.get().rule);
    setting_.subsets.put_contested_first(order);
    frontier().push({{}, std::make_shared<Units>(order), 0, bound});
    setting_.report = [this] { report(); };
  }

  [[nodiscard]] SharedBest& best() override { return setting_.best; }
  [[nodiscard]] Convergence convergence() const override { return {1, 0}; }
  [[nodiscard]] std::string coordinates() const override { return bytes_of(SearchKind::Subsets); }

  /// By the count of subsets alone, since searching would go straight down to the likeliest.
  void divide(std::size_t shares, const SolveOptions& /*options*/) override {
    constexpr double kBranchesInAShare = 32;
    const Subsets& subsets = setting_.subsets;
    std::vector<Branch> left;
    double total = 0;
    while (!frontier().empty()) total += left.emplace_back(frontier().pop()).count(subsets);
    while (!left.empty()) {
      Branch branch = std::move(left.back());
      left.pop_back();
      while (!is_single(subsets, branch) &&
             branch.count(subsets) * kBranchesInAShare * static_cast<double>(shares) > total)
        left.push_back(split_off(subsets, branch));
      frontier().push(std::move(branch));
    }
  }

 private:
  TreeOptions<Branch> tree_for(const SolveOptions& options) override {
    // One subset alone keeps all the threads busy itself.
    const unsigned threads = setting_.total == 1 ? 1 : options.threads;
    setting_.memory = memory_ / threads;
    // Where no branch is bounded, every subset has to be searched. Those in hand count as done, so
    // that a slow first one is given its share of the time.
    const auto seconds_left = [this, threads](std::size_t /*nodes*/,
                                              double seconds) -> std::optional<double> {
      if (!setting_.subsets.problem().loss().is_capped()) return std::nullopt;
      return seconds * std::max(setting_.total / (setting_.searched + threads) - 1, 0.0);
    };
    const auto expander = [this, &options](unsigned /*thread*/) {
      return std::make_unique<BranchExpander>(setting_, options);
    };
    return {expander, threads, {}, memory_, seconds_left};
  }

  SubsetSetting setting_;
  std::size_t memory_;
};

}  // namespace

bool suits_subset_search(const Problem& problem) {
  return problem.has_budget() && !problem.needs_model() &&
         most_features(problem) <= problem.traits().most_search_features;
}

std::unique_ptr<Search> make_subset_search(const Problem& problem, Incumbent start, double bound,
                                           std::size_t memory) {
  return std::make_unique<SubsetSearch>(problem, std::move(start), bound, memory);
}

}  // namespace svmip
