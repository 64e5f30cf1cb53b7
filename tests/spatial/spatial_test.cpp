#include "svmip/spatial/spatial.hpp"

#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

constexpr std::array kNames{"svmip1", "svmip2", "milpsvm-rl", "linfsvm-rl", "gsvm1-rl", "gsvm2-rl"};

constexpr std::array kRampStrategies{by_boxes, by_vertices, by_examples};

/// The worst start there is, so that the search has to find the optimum as well as prove it.
Incumbent constant(const Problem& problem) {
  Incumbent start;
  start.offer(problem, problem.constant_rule());
  return start;
}

/// Stops the search at its given report of progress.
std::pair<SearchResult, Region> stopped_search(const Problem& problem, int reports,
                                               MakeStrategy strategy = nullptr) {
  std::atomic<bool> stop = false;
  const SolveOptions options{.deadline = Deadline(kInfinity, &stop),
                             .gap = 0,
                             .progress = [&](const Progress&) { stop = --reports <= 0; }};
  return SpatialSearch(problem, constant(problem), {.strategy = strategy}).enclose(options);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(spatial)

BOOST_AUTO_TEST_CASE(agrees_with_brute_force) {
  std::mt19937_64 random(2);
  for (unsigned trial = 0; trial < 420; ++trial) {
    const Problem problem(
        awkward_data(random),
        {kNames[trial % kNames.size()], std::pow(10.0, static_cast<double>(random() % 6) - 2)});
    BOOST_TEST_CONTEXT("trial " << trial << " " << problem.options().formulation
                                << " C=" << problem.options().c) {
      const double optimum = brute_force(problem);
      const auto check_bound = [&](double bound) {
        BOOST_CHECK_LE(bound, optimum * (1 + 1e-7) + 1e-9);
      };
      const SolveOptions options{
          .threads = 1 + trial / 6 % 2,
          .progress = [&](const Progress& now) { check_bound(now.bound.value()); }};
      const SearchResult result = spatial_search(problem, constant(problem), options);
      check_close(result.best.objective, optimum);
      check_bound(result.bound);
      check_close(result.bound, result.best.objective);
      // A strategy that would not be chosen may run out of digits a little short of the gap.
      const SearchResult forced =
          spatial_search(problem, constant(problem), options,
                         {.strategy = kRampStrategies[trial / 6 % kRampStrategies.size()]});
      check_close(forced.best.objective, optimum);
      check_bound(forced.bound);
      check_close(forced.bound, optimum, 1e-3);

      const auto [stopped, hull] =
          stopped_search(problem, 1 + static_cast<int>(trial % 5),
                         kRampStrategies[trial / 12 % kRampStrategies.size()]);
      check_bound(stopped.bound);
      Region region = derive_region(problem, stopped.best.objective);
      region.intersect(hull);
      tighten_by_lp(problem, stopped.best, region, {});
      check_close(optimum_within(problem, region), optimum, 2e-4);
    }
  }
}

// Cbc on the model is no part of the search, and an M this small cannot leak.
BOOST_AUTO_TEST_CASE(agrees_with_cbc_under_a_fixed_m) {
  constexpr std::array kCapped{"svmip1",   "milpsvm-rl", "linfsvm-rl", "gsvm1-rl",
                               "gsvm2-rl", "svmip2",     "svm-01",     "lpsvm-01"};
  std::mt19937_64 random(5);
  int binding = 0;
  for (unsigned trial = 0; trial < 96; ++trial) {
    Dataset data = generate_twonorm({8 + trial % 3, 1 + random() % 3, 0.2, trial});
    data.add(std::vector(data.x.row(0).values.begin(), data.x.row(0).values.end()), -data.y[0]);
    Options options{kCapped[trial % kCapped.size()],
                    std::pow(4.0, static_cast<double>(random() % 3))};
    const bool of_weights = trial % kCapped.size() < 3 || trial % kCapped.size() > 5;
    if (of_weights && random() % 3 == 0) options.signs["x1"] = Sign::NonPositive;
    if (of_weights && random() % 4 == 0) options.max_features = 1;
    options.big_m = 2 + static_cast<double>(random() % 4);
    const Problem problem(std::make_shared<Dataset>(data), options);
    BOOST_TEST_CONTEXT("trial " << trial << " " << options.formulation) {
      const double optimum = optimum_within(problem, open_region(problem));
      const Outcome ours = solve_problem(problem, {}, {.threads = 1 + trial / 8 % 2});
      BOOST_CHECK(ours.status == Status::Optimal && ours.proof() == Proof::Checked);
      check_close(ours.best.objective, optimum, 2e-4);
      const SvmModel svm(problem, open_region(problem), Encoding::BigM);
      BOOST_CHECK(find_violations(svm.model(), svm.encode(ours.best.rule)).empty());
      binding +=
          solve_problem(problem.without_big_m(), {}, {}).best.objective < 0.999 * optimum ? 1 : 0;
      if (problem.has_budget()) continue;
      const SearchResult forced =
          spatial_search(problem, constant(problem), {},
                         {.strategy = kRampStrategies[trial / 8 % kRampStrategies.size()]});
      BOOST_CHECK_LE(forced.bound, optimum * (1 + 1e-6));
      check_close(forced.bound, optimum, 1e-3);
    }
  }
  BOOST_CHECK_GT(binding, 30);
}

// The narrowest are what rounding leaves of a constant column that has been centred.
BOOST_AUTO_TEST_CASE(proves_optima_with_narrow_features) {
  std::mt19937_64 random(4);
  std::normal_distribution<double> normal;
  for (const double width : {3e-3, 1e-4, 1e-6, 1e-9, 1e-15, 1e-18}) {
    for (unsigned trial = 0; trial < 12; ++trial) {
      auto data = std::make_shared<Dataset>();
      std::vector<double> x(3 + trial % 3);
      for (unsigned i = 0; i < 4 + trial % 4; ++i) {
        const double label = i % 2 == 0 ? 1 : -1;
        for (std::size_t j = 0; j < x.size(); ++j)
          x[j] = (normal(random) + label / 2) * (j < 2 ? 1 : width);
        data->add(x, label);
      }
      for (const char* name : {"gsvm1-rl", "milpsvm-rl", "svmip1"}) {
        BOOST_TEST_CONTEXT(name << ", width " << width << ", trial " << trial) {
          const Problem problem(data, {name, 1});
          const double optimum = brute_force(problem);
          const SearchResult result = spatial_search(problem, constant(problem), {});
          check_close(result.best.objective, optimum);
          check_close(result.bound, optimum);
          BOOST_CHECK_LE(result.bound, optimum * (1 + 1e-7) + 1e-9);
        }
      }
    }
  }
}

// Discrete data: a few points, each seen many times with both labels.
BOOST_AUTO_TEST_CASE(proves_optima_where_labels_contradict) {
  std::mt19937_64 random(3);
  std::normal_distribution<double> normal;
  for (unsigned trial = 0; trial < 36; ++trial) {
    auto repeated = std::make_shared<Dataset>();
    auto weighted = std::make_shared<Dataset>();
    for (int point = 0; point < 4; ++point) {
      const std::array x{normal(random), normal(random)};
      for (const double label : {1.0, -1.0}) {
        const auto copies = 1 + random() % 9;
        weighted->add(x, label, static_cast<double>(copies));
        for (std::size_t k = 0; k < copies; ++k) repeated->add(x, label);
      }
    }
    // GSVM2 counts every row in its regulariser, so there copies are not the same as weights.
    const Options options{kNames[trial % kNames.size()], trial < 18 ? 10.0 : 1000.0};
    const Problem reference(weighted, options);
    const Problem problem(reference.norm() == Norm::Gsvm2 ? weighted : repeated, options);
    BOOST_TEST_CONTEXT("trial " << trial) {
      const double optimum = brute_force(reference);
      const SearchResult result = stopped_search(problem, 1000).first;
      check_close(result.best.objective, optimum);
      check_close(result.bound, optimum);
      BOOST_CHECK_LE(result.bound, optimum * (1 + 1e-7));
      BOOST_CHECK_LT(result.nodes, 2000U);
    }
  }
}

// Large enough for a cluster, for probing, and for several rounds of tightening.
BOOST_AUTO_TEST_CASE(agrees_with_cbc_on_clustered_outliers) {
  for (unsigned trial = 0; trial < 18; ++trial) {
    const Problem problem(
        std::make_shared<Dataset>(generate_twonorm({18, 2 + trial / 6 * 2, 0.2, trial})),
        {kNames[trial % kNames.size()], 4});
    BOOST_TEST_CONTEXT("trial " << trial) {
      const Outcome cbc = solve_problem(problem, find_method("cbc"), {});
      BOOST_CHECK(cbc.status == Status::Optimal);
      const SearchResult result =
          spatial_search(problem, constant(problem), {.threads = 2},
                         {.memory = trial % 2 == 0 ? 0 : kDefaultSearchMemory});
      check_close(result.best.objective, cbc.best.objective);
      BOOST_CHECK(gap_closed(result.best.objective, result.bound, kDefaultGap));
      Incumbent known = constant(problem);
      check_close(optimum_within(problem, tighten(problem, known, {})), cbc.best.objective);
    }
  }
}

BOOST_AUTO_TEST_CASE(kernel_models_keep_their_optimum_when_tightened) {
  for (const Reference& reference : references()) {
    const Problem problem = problem_of(reference.data, reference.options);
    if (problem.linear() || !problem.loss().is_capped() || problem.fixed_big_m()) continue;
    Incumbent known = solve_problem(problem, find_method("heuristic"), {}).best;
    const Region region = tighten(problem, known, {});
    BOOST_CHECK_LT(region.total_big_m(), derive_region(problem, known.objective).total_big_m());
    check_close(optimum_within(problem, region), reference.objective.value());
  }
}

// Scaling a feature changes nothing under GSVM2, and shifting one changes nothing under a norm of
// w.
BOOST_AUTO_TEST_CASE(survives_extreme_features) {
  const Dataset plain = generate_twonorm({.examples = 40});
  const auto optimum = [&](const char* name, double scale, double shift) {
    auto data = std::make_shared<Dataset>();
    for (std::size_t i = 0; i < plain.size(); ++i) {
      const std::span<const double> x = plain.x.row(i).values;
      data->add(std::array{x[0] * scale + shift, x[1] / scale, 0.0, x[1] / scale}, plain.y[i]);
    }
    const Outcome outcome = solve_problem(Problem(data, {name, 10}), find_method("spatial"), {});
    BOOST_CHECK_MESSAGE(outcome.status == Status::Optimal, name << " " << scale << " " << shift);
    return outcome.best.objective;
  };
  check_close(optimum("gsvm2-rl", 1e6, 0), optimum("gsvm2-rl", 1, 0));
  for (const char* name : {"svmip1", "milpsvm-rl", "linfsvm-rl"}) {
    check_close(optimum(name, 1, 1e7), optimum(name, 1, 0));
    check_close(optimum(name, 1e6, 1e9), optimum(name, 1e5, 0), 1e-3);
  }
}

// The optima were supplied with the data, to a gap of 1e-4, and do not come from this code. The
// last two columns are the effort of the separate search that found them.
BOOST_AUTO_TEST_CASE(matches_the_known_optima_of_brooks_sets) {
  if (!have_file(shared_path("data/brooks"))) return;
  const Table table = read_table(source_path("tests/fixtures/ramp-optima.csv"));
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const Problem problem = problem_of(shared_path(table.columns[0].text(i)),
                                       {table.columns[1].text(i), table.columns[2].number(i)});
    const bool proved = table.columns[4].text(i) == "yes";
    const bool quick = proved && table.columns[6].number(i) < 5;
    const Outcome outcome =
        solve_problem(problem, find_method(quick ? "auto" : "heuristic"), {.threads = 2});
    BOOST_TEST_CONTEXT("row " << i + 1) {
      const double known = table.columns[3].number(i);
      check_close(proved ? outcome.best.objective : std::max(outcome.best.objective, known), known);
      BOOST_CHECK(outcome.status == (quick ? Status::Optimal : Status::Feasible));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
