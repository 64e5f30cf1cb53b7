#include "svmip/train/checkpoint.hpp"

#include <filesystem>
#include <numeric>
#include <set>

#include "svmip/base/hash.hpp"
#include "svmip/tree/search.hpp"

namespace svmip {
namespace {

/// A share is written again after this many times as long as the last writing took.
constexpr double kSearchPerWrite = 100;
/// Few open parts are quick to write, and many raise the bound sooner. So they may fill this many
/// bytes, and more as the share's nodes grow.
constexpr std::size_t kFirstBytes = 500'000;
constexpr std::size_t kNodesPerByte = 2;

std::uint64_t fingerprint_of(const Problem& problem) {
  const Options& options = problem.options();
  const Kernel& kernel = problem.space().kernel;
  const Constraints& constraints = problem.constraints();
  ArchiveWriter archive;
  archive(options.formulation, problem.loss().cap, options.big_m, options.max_features,
          options.max_columns, options.max_outliers, kernel.type, problem.data().y, problem.costs(),
          constraints.signs, constraints.column_of, constraints.limits);
  if (options.points || options.max_thresholds || !options.require.empty() ||
      !constraints.groups.empty())
    archive(options.points, options.max_thresholds, constraints.required, constraints.groups);
  if (!problem.linear()) archive(kernel.gamma, kernel.degree, kernel.coef0);
  for (const auto& [feature, sign, other] : constraints.level_signs) archive(feature, sign, other);
  for (const auto& [start, wall] : problem.data().tails) archive(start, wall);
  for (const SparseMatrix* rows : {&problem.data().x, &problem.data().generators}) {
    archive(rows->rows(), rows->columns());
    for (const SparseRow& row : rows->all_rows()) archive(row.features, row.values);
  }
  return mix_text(0, archive.take());
}

std::string rule_path(const Checkpoint& checkpoint) {
  return checkpoint.folder + "/best.checkpoint";
}

/// Nothing is found unless the file is sound and the rule feasible. A proof needs no such rule.
Incumbent rule_in(const std::string& path, const Problem& problem, std::uint64_t fingerprint) {
  Incumbent found;
  try {
    const CheckpointPiece piece = read_piece(path);
    if (piece.owner == fingerprint && problem.has_shape_of(piece.rule))
      found.offer(problem, piece.rule);
  } catch (const InputError&) {
    return {};
  }
  return found;
}

class Folder final : Keeper {
 public:
  Folder(const Checkpoint& checkpoint, const Problem& problem, SolveOptions options,
         NoticeList& notices)
      : checkpoint_(checkpoint),
        problem_(problem),
        fingerprint_(fingerprint_of(problem)),
        options_(std::move(options)),
        notices_(notices) {}

  SearchResult search(const MakeSearch& make) {
    const std::optional<Shard>& shard = checkpoint_.shard;
    std::filesystem::create_directories(checkpoint_.folder);
    for (const auto& entry : std::filesystem::directory_iterator(checkpoint_.folder)) {
      const std::string name = entry.path().filename();
      if (name.starts_with("split-") && name.ends_with(".checkpoint"))
        generation_ = std::max<std::size_t>(generation_, std::strtoull(&name[6], nullptr, 10));
    }
    if (generation_ == 0) {
      search_ = make({});
      split_again(shard ? shard->count : 1);
    }
    for (read_split(make); shard && shard->count != split_.shares; read_split(make)) {
      search_->load(gathered());
      split_again(shard->count);
    }
    return shard ? search_shard(shard->number) : search_all();
  }

 private:
  [[nodiscard]] std::string split_path() const {
    return fmt::format("{}/split-{}.checkpoint", checkpoint_.folder, generation_);
  }
  [[nodiscard]] std::string share_path(std::size_t number) const {
    return fmt::format("{}/share-{}-{}.checkpoint", checkpoint_.folder, generation_, number);
  }

  void offer(const Coefficients& rule) {
    if (problem_.has_shape_of(rule)) search_->best().offer({rule, -kInfinity});
  }

  /// Several shards may do this at once. All then read the one split that was written.
  void split_again(std::size_t shares) {
    SolveOptions quiet = options_;
    quiet.progress = {};
    if (shares > 1) search_->divide(shares, quiet);
    ++generation_;
    write_first_piece({fingerprint_, shares, options_.gap, search_->coordinates(),
                       search_->best().get().rule, search_->save()},
                      split_path(), checkpoint_.sources);
  }

  void read_split(const MakeSearch& make) {
    split_ = read_piece(split_path());
    if (split_.owner != fingerprint_ || split_.shares == 0) {
      throw FileError(
          "{} is from other data or other options; repeat the command that made it, or give "
          "`checkpoint` another folder",
          split_path());
    }
    // The search's own gap is smaller than the one asked for by more than this.
    if (options_.gap < 0.9995 * split_.gap) {
      throw FileError(
          "{} is from a search with a wider `gap`; ask for that gap, or give `checkpoint` another "
          "folder",
          split_path());
    }
    // A part that was closed to a wider gap could never be opened again.
    options_.gap = std::min(options_.gap, split_.gap);
    const std::unique_ptr<Search> earlier = std::exchange(search_, make(split_.coordinates));
    if (earlier) offer(earlier->best().get().rule);
    offer(split_.rule);
  }

  OpenParts read_share(std::size_t number) {
    const std::string path = share_path(number);
    try {
      if (std::filesystem::exists(path)) {
        CheckpointPiece share = read_piece(path);
        if (share.owner != split_.checksum || share.shares != number)
          throw FileError("{} is from another search", path);
        offer(share.rule);
        return std::move(share.open);
      }
    } catch (const InputError&) {
      if (refused_.insert(number).second)
        notices_.push_back({"checkpoint-damaged",
                            "{} is damaged or from another search, so that share is searched again",
                            path});
    }
    // The parts are in the order of their bounds, and are dealt to and fro.
    OpenParts dealt{.lowest = split_.open.lowest};
    const std::vector<std::string>& parts = split_.open.parts;
    for (std::size_t first = 0; first < parts.size(); first += 2 * split_.shares) {
      for (const std::size_t k : {first + number - 1, first + 2 * split_.shares - number}) {
        if (k < parts.size()) dealt.parts.push_back(parts[k]);
      }
    }
    if (dealt.parts.empty()) dealt.lowest = kInfinity;
    return dealt;
  }

  OpenParts gathered() {
    OpenParts all{.closed = split_.open.closed, .nodes = split_.open.nodes};
    for (std::size_t number = 1; number <= split_.shares; ++number) {
      OpenParts share = read_share(number);
      std::ranges::move(share.parts, std::back_inserter(all.parts));
      all.closed = std::min(all.closed, share.closed);
      all.nodes += share.nodes;
    }
    return all;
  }

  /// The progress that it reports has a bound of at most `elsewhere`.
  SearchResult search_share(std::size_t number, double elsewhere) {
    number_ = number;
    const OpenParts share = read_share(number);
    nodes_ = share.nodes;
    search_->load(share);
    SolveOptions own = options_;
    own.progress = [&](const Progress& now) {
      options_.report(now.objective.value_or(kInfinity),
                      std::min(now.bound.value_or(0), elsewhere));
    };
    trade_rules();
    SearchResult result = search_->run(own, this);
    since_ = {};
    if (!share.parts.empty()) keep(search_->save());
    return result;
  }

  SearchResult search_shard(std::size_t number) {
    const double elsewhere = split_.shares == 1 ? split_.open.closed : split_.open.bound();
    SearchResult result = search_share(number, elsewhere);
    result.bound = std::min(result.bound, elsewhere);
    if (result.stopped == Stopped::Proved && split_.shares > 1) result.stopped = Stopped::Shard;
    return result;
  }

  SearchResult search_all() {
    std::vector<double> bounds{split_.open.closed};
    std::vector<std::size_t> nodes{split_.open.nodes};
    std::vector<std::size_t> open;
    for (std::size_t number = 1; number <= split_.shares; ++number) {
      const OpenParts share = read_share(number);
      bounds.push_back(share.bound());
      nodes.push_back(share.nodes);
      if (!share.parts.empty()) open.push_back(number);
    }
    Stopped stopped = Stopped::Proved;
    for (const std::size_t number : open) {
      if (stopped = options_.deadline.ending(); stopped != Stopped::Proved) break;
      bounds[number] = kInfinity;
      const SearchResult result = search_share(number, std::ranges::min(bounds));
      bounds[number] = result.bound;
      nodes[number] = result.nodes;
      stopped = result.stopped;
    }
    const Incumbent best = search_->best().get();
    return {best, std::min(std::ranges::min(bounds), best.objective),
            std::reduce(nodes.begin(), nodes.end()), stopped};
  }

  /// A race between shards can lose a better rule here, but not from its own share's file.
  void trade_rules() {
    const Incumbent theirs = rule_in(rule_path(checkpoint_), problem_, fingerprint_);
    if (theirs.found()) offer(theirs.rule);
    const Coefficients ours = search_->best().get().rule;
    if (problem_.objective(ours) < theirs.objective * (1 - kLeastGain))
      write_piece({.owner = fingerprint_, .rule = ours}, rule_path(checkpoint_),
                  checkpoint_.sources);
  }

  bool is_due() override {
    if (since_.seconds() < kSearchPerWrite * write_seconds_) return false;
    since_ = {};
    return true;
  }
  void keep(OpenParts open) override {
    nodes_ = open.nodes;
    write_piece({.owner = split_.checksum,
                 .shares = number_,
                 .rule = search_->best().get().rule,
                 .open = std::move(open)},
                share_path(number_), checkpoint_.sources);
    trade_rules();
    write_seconds_ = std::exchange(since_, {}).seconds();
  }
  [[nodiscard]] std::size_t memory() const override { return kFirstBytes + nodes_ / kNodesPerByte; }

  const Checkpoint& checkpoint_;
  const Problem& problem_;
  std::uint64_t fingerprint_;
  SolveOptions options_;
  NoticeList& notices_;
  std::set<std::size_t> refused_;
  std::size_t generation_ = 0;
  CheckpointPiece split_;
  std::unique_ptr<Search> search_;
  std::size_t number_ = 0;  // Of the share in hand.
  std::atomic<std::size_t> nodes_ = 0;
  Stopwatch since_;
  double write_seconds_ = 0.001;
};

}  // namespace

Incumbent Checkpoint::saved_rule(const Problem& problem) const {
  return rule_in(rule_path(*this), problem, fingerprint_of(problem));
}

void Checkpoint::improve_rule(const Problem& problem, const Incumbent& best) const {
  const Incumbent saved = saved_rule(problem);
  if (saved.found() && best.objective < saved.objective)
    write_piece({.owner = fingerprint_of(problem), .rule = best.rule}, rule_path(*this), sources);
}

SearchResult Checkpoint::search(const Problem& problem, const MakeSearch& make,
                                const SolveOptions& options, NoticeList& notices) const try {
  return Folder(*this, problem, options, notices).search(make);
} catch (const std::filesystem::filesystem_error& error) {
  throw FileError("cannot use the folder {}: {}; give `checkpoint` one that is writable", folder,
                  error.code().message());
}

}  // namespace svmip
