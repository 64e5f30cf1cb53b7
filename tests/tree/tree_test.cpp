#include <nlohmann/json.hpp>

#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip::test {
namespace {

using Written = nlohmann::json;

Written written(Interval side) {  // JSON has no infinity.
  return {std::max(side.lower, -1e300), std::min(side.upper, 1e300)};
}

Interval interval_in(const Written& pair) {
  const auto end = [](double value) { return std::abs(value) < 1e300 ? value : value * kInfinity; };
  return {end(pair[0]), end(pair[1])};
}

/// Only what defines a part. The rest speeds up its next bound.
Written written(const Part& part) {
  Written json{{"bound", part.bound()}, {"limits", Written::array()}};
  if (const auto* selection = std::get_if<Selection>(&part.shape)) {
    json["fixings"] = selection->fixings;
  } else if (const auto* cell = std::get_if<Cell>(&part.shape)) {
    for (const Interval side : cell->box) json["box"].push_back(written(side));
    json["fixed"] = cell->fixed;
  } else {
    const Node& node = std::get<Node>(part.shape);
    for (const Interval side : node.box) json["box"].push_back(written(side));
    for (const MarginLimit& limit : node.limits)
      json["limits"].push_back({limit.example, written(limit.margin)});
  }
  return json;
}

Part part_in(const Written& json) {
  const double bound = json["bound"];
  if (json.contains("fixings"))
    return {Selection{.fixings = json["fixings"].get<std::vector<Fixing>>(), .bound = bound}};
  std::vector<Interval> box;
  for (const Written& side : json["box"]) box.push_back(interval_in(side));
  if (json.contains("fixed")) return {Cell{.box = box, .fixed = json["fixed"], .bound = bound}};
  Node node{.box = box,
            .limits = {},
            .point = std::vector<double>(box.size()),
            .cuts = std::make_shared<Matrix>(0, box.size()),
            .bound = bound};
  for (const Written& limit : json["limits"])
    node.limits.push_back({limit[0], interval_in(limit[1])});
  return {node};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tree)

BOOST_AUTO_TEST_CASE(parts_that_are_written_out_and_shared_among_new_searches_prove_the_optimum) {
  for (const MakeStrategy strategy : {by_boxes, by_examples, by_vertices, by_conflicts}) {
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({50, 3})),
                          {strategy == by_conflicts ? "svm-01" : "milpsvm-rl"});
    Incumbent start;
    start.offer(problem, problem.constant_rule());
    const double optimum = spatial_search(problem, start, {}).best.objective;

    std::atomic<bool> stop = false;
    int reports = 3;
    SpatialSearch first(problem, start, {.strategy = strategy});
    Frontier<Part> left = first.roots();
    const SearchResult stopped =
        first.run(left, {.deadline = Deadline(kInfinity, &stop),
                         .progress = [&](const Progress&) { stop = --reports <= 0; }});
    BOOST_REQUIRE(stopped.stopped == Stopped::Interrupted && left.size() > 1);

    std::array<Frontier<Part>, 2> shares;
    for (std::size_t k = 0; k < left.size(); ++k)
      shares[k % 2].push(part_in(Written::parse(written(left[k]).dump())));
    double bound = left.closed;
    double best = kInfinity;
    for (Frontier<Part>& share : shares) {
      SpatialSearch next(problem, start, {.strategy = strategy});
      next.offer(stopped.best);
      const SearchResult result = next.run(share, {.threads = 2});
      BOOST_CHECK(result.stopped == Stopped::Proved);
      bound = std::min(bound, result.bound);
      best = std::min(best, result.best.objective);
    }
    check_close(best, optimum, 2e-4);
    check_close(bound, optimum, 2e-4);
    BOOST_CHECK_LE(bound, optimum * (1 + 1e-9));
  }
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
