#pragma once

#include <thread>

#include "svmip/tree/estimate.hpp"
#include "svmip/tree/forecast.hpp"

namespace svmip {

/// A search with its open parts, whatever their kind. At first they hold every rule that beats the
/// one that it was made with.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  [[nodiscard]] virtual SharedBest& best() = 0;
  [[nodiscard]] virtual Convergence convergence() const = 0;
  /// What make_search needs to give saved parts the same meaning.
  [[nodiscard]] virtual std::string coordinates() const = 0;

  /// Searches until no part is open, or until the deadline.
  virtual SearchResult run(const SolveOptions& options, Keeper* keeper = nullptr) = 0;
  /// Searches only until there are parts enough to deal out evenly among that many shares.
  virtual void divide(std::size_t shares, const SolveOptions& options) = 0;
  /// What closing the open parts would take on one thread, by sampling until the deadline.
  virtual std::optional<double> seconds_to_close(const SolveOptions& options) = 0;

  /// With the parts in the order of their bounds.
  [[nodiscard]] virtual OpenParts save() = 0;
  /// In place of those that it has.
  virtual void load(const OpenParts& saved) = 0;
};

/// What the bytes of a search's coordinates begin with.
enum class SearchKind : std::uint8_t { Spatial, Gram, Subsets, Cards };

template <TreePart Part>
class TreeSearch : public Search {
 public:
  ~TreeSearch() override {
    // Freeing open parts takes about a second for each GB.
    constexpr std::size_t kSlowToFree = 100'000'000;
    if (frontier_.bytes() > kSlowToFree) std::thread([open = std::move(frontier_)] {}).detach();
  }

  SearchResult run(const SolveOptions& options, Keeper* keeper = nullptr) override {
    TreeOptions<Part> tree = tree_for(options);
    tree.keeper = keeper;
    return grow(options, std::move(tree));
  }
  void divide(std::size_t shares, const SolveOptions& options) override {
    TreeOptions<Part> tree = tree_for(options);
    tree.shares = shares;
    tree.pace = {};
    grow(options, std::move(tree));
  }
  std::optional<double> seconds_to_close(const SolveOptions& options) override {
    const std::unique_ptr<Expander<Part>> expander = tree_for(options).make_expander(0);
    return TreeSample<Part>(*expander, options).seconds_to_close(frontier_);
  }

  [[nodiscard]] OpenParts save() override {
    return saved_parts<Part>(frontier_, {}, best().objective());
  }
  void load(const OpenParts& saved) override {
    frontier_ = {};
    frontier_.closed = saved.closed;
    frontier_.nodes = saved.nodes;
    for (const std::string& bytes : saved.parts) frontier_.push(from_bytes<Part>(bytes));
  }

 protected:
  /// `options` outlive the result.
  virtual TreeOptions<Part> tree_for(const SolveOptions& options) = 0;
  [[nodiscard]] Frontier<Part>& frontier() { return frontier_; }
  /// For an expander that spends long on one part.
  void report() {
    if (running_ != nullptr) running_->report();
  }

 private:
  SearchResult grow(const SolveOptions& options, TreeOptions<Part> tree) {
    Tree<Part> grown(frontier_, best(), options, std::move(tree));
    const auto forget = [this](Tree<Part>* /*tree*/) { running_ = nullptr; };
    const std::unique_ptr<Tree<Part>, decltype(forget)> running(running_ = &grown, forget);
    return grown.run();
  }

  Frontier<Part> frontier_;
  Tree<Part>* running_ = nullptr;
};

}  // namespace svmip
