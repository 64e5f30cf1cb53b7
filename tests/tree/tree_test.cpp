#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/spatial/searches.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip::test {
namespace {

/// A part stands for a full binary tree of its height.
struct Twig {
  int height = 0;

  [[nodiscard]] static double bound() { return 0; }
  [[nodiscard]] static std::size_t bytes() { return 0; }
  [[nodiscard]] static bool is_quick() { return false; }
  [[nodiscard]] static bool waits_for(const Twig& /*other*/) { return false; }
};

class SlowTwigs final : public Expander<Twig> {
 public:
  using Expander::Expander;

  void expand(Twig twig, std::vector<Twig>& open) override {
    const Stopwatch clock;
    while (clock.seconds() < 1e-6) continue;
    if (twig.height > 0) open.insert(open.end(), 2, {twig.height - 1});
    ++expanded;
  }

  double expanded = 0;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(tree)

BOOST_AUTO_TEST_CASE(parts_that_are_saved_and_shared_among_new_searches_prove_the_optimum) {
  for (const MakeStrategy strategy : kStrategies) {
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({50, 3})),
                          {strategy == by_conflicts ? "svm-01" : "milpsvm-rl"});
    Incumbent start;
    start.offer(problem, problem.constant_rule());
    const double optimum = spatial_search(problem, start, {}).best.objective;

    std::atomic<bool> stop = false;
    int reports = 3;
    SpatialSearch first(problem, start, {.strategy = strategy});
    const SearchResult stopped =
        first.run({.deadline = Deadline(kInfinity, &stop),
                   .progress = [&](const Progress&) { stop = --reports <= 0; }});
    const OpenParts left = first.save();
    BOOST_REQUIRE(stopped.stopped == Stopped::Interrupted && left.parts.size() > 1);

    std::array<OpenParts, 2> shares;
    for (std::size_t k = 0; k < left.parts.size(); ++k)
      shares[k % 2].parts.push_back(left.parts[k]);
    double bound = left.closed;
    double best = kInfinity;
    for (const OpenParts& share : shares) {
      const std::unique_ptr<Search> next =
          make_search(problem, stopped.best, kDefaultSearchMemory, 0, first.coordinates());
      next->load(share);
      const SearchResult result = next->run({.threads = 2});
      BOOST_CHECK(result.stopped == Stopped::Proved);
      bound = std::min(bound, result.bound);
      best = std::min(best, result.best.objective);
    }
    check_close(best, optimum, 2e-4);
    check_close(bound, optimum, 2e-4);
    BOOST_CHECK_LE(bound, optimum * (1 + 1e-9));
  }
}

BOOST_AUTO_TEST_CASE(a_split_leaves_no_share_with_most_of_the_work) {
  const Problem problem(std::make_shared<Dataset>(generate_twonorm({200, 7})), {"svmip1"});
  Incumbent start;
  start.offer(problem, problem.constant_rule());
  const std::unique_ptr<Search> search =
      make_search(problem, spatial_search(problem, start, {}).best);
  std::array<OpenParts, 8> shares;
  search->divide(shares.size(), {});
  const OpenParts all = search->save();
  for (std::size_t k = 0; k < all.parts.size(); ++k)
    shares[k % shares.size()].parts.push_back(all.parts[k]);
  std::vector<double> nodes;
  for (const OpenParts& share : shares) {
    search->load(share);
    nodes.push_back(static_cast<double>(search->run({}).nodes));
  }
  BOOST_CHECK_LT(std::ranges::max(nodes), 2 * norm_1(nodes) / shares.size());
}

// No expansion is quicker than a microsecond, and none is slower on average than the clock allows.
BOOST_AUTO_TEST_CASE(a_sample_finds_the_size_of_a_tree_that_it_could_never_search) {
  const Problem problem(std::make_shared<Dataset>(generate_twonorm({10, 2})), {});
  Incumbent start;
  start.offer(problem, problem.constant_rule());
  SharedBest best(problem, start);
  const SolveOptions options;
  SlowTwigs expander(best, options);
  Frontier<Twig> frontier;
  frontier.push({39});
  const Stopwatch clock;
  const double seconds = TreeSample<Twig>(expander, options).seconds_to_close(frontier).value();
  const double size = std::pow(2.0, 40);
  BOOST_CHECK_GT(seconds, 0.9 * size * 1e-6);
  BOOST_CHECK_LT(seconds, 1.1 * size * clock.seconds() / expander.expanded);
}

BOOST_AUTO_TEST_CASE(a_failure_on_one_thread_ends_them_all) {
  const Problem problem(std::make_shared<Dataset>(generate_twonorm({300, 12})), {});
  Incumbent start;
  start.offer(problem, problem.constant_rule());
  int reports = 5;
  const SolveOptions options{.threads = 3, .progress = [&](const Progress&) {
                               if (--reports == 0) throw InputError("from the callback");
                             }};
  check_contains(error_of([&] { spatial_search(problem, start, options); }), "from the callback");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
