// Whole points, required columns and groups, against brute force and SCIP.
#include <set>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "support/peers.hpp"
#include "svmip/cards/card_search.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

double least_on(Interval range, const auto& convex) {
  for (int round = 0; round < 45; ++round) {
    const double left = std::lerp(range.lower, range.upper, 0.382);
    const double right = std::lerp(range.lower, range.upper, 0.618);
    convex(left) < convex(right) ? range.upper = right : range.lower = left;
  }
  return convex(range.lower);
}

/// A number with two thresholds, a category of two or three levels, and some yes-or-no columns.
struct ItemData {
  std::shared_ptr<Dataset> data = std::make_shared<Dataset>();
  Preprocessing preprocessing;
  std::vector<std::size_t> columns{0, 0};

  ItemData(std::mt19937_64& random, std::size_t rows, std::size_t features) {
    const std::size_t levels = 2 + random() % 2;
    preprocessing.inputs = {
        {.name = "a", .items = {{1, 2}, 0, false}},
        {"b", 1, ColumnType::Category, Levels(std::vector<std::string>(levels))}};
    columns.resize(2 + levels, 1);
    while (columns.size() < features) {
      columns.push_back(preprocessing.inputs.size());
      preprocessing.inputs.push_back({fmt::format("c{}", columns.back()), columns.back()});
    }
    std::normal_distribution<double> normal;
    std::vector<double> truth(features);
    for (double& weight : truth) weight = normal(random);
    const std::size_t kind = random() % 3;
    for (std::size_t i = 0; i < rows; ++i) {
      const std::size_t grade = random() % 3;
      std::vector<double> x{grade >= 1 ? 1.0 : 0.0, grade >= 2 ? 1.0 : 0.0};
      x.resize(features);
      x[2 + random() % levels] = 1;
      for (std::size_t j = 2 + levels; j < features; ++j) x[j] = random() % 6 <= j % 5 ? 1 : 0;
      const double score = dot(x, truth) - truth[2] + (kind == 0 ? 0 : normal(random));
      const double weight = kind == 2 ? std::exp(normal(random)) : 1;
      data->add(x, (i < 2 ? i == 0 : score > 0) ? 1 : -1, weight);
    }
  }

  [[nodiscard]] Options limited(Options options, std::mt19937_64& random) const {
    if (random() % 4 != 0) options.max_features = 1 + random() % 4;
    if (random() % 4 == 0) options.max_columns = 1 + random() % 2;
    if (random() % 3 == 0) options.max_thresholds = 1;
    if (random() % 3 == 0) options.require = {random() % 2 == 0 ? "a" : "b"};
    if (random() % 3 == 0) options.at_most_one = {{"a", "b"}};
    if (random() % 3 == 0) options.signs["a"] = Sign::NonNegative;
    if (random() % 3 == 0) options.signs[preprocessing.feature_name(2)] = Sign::NonPositive;
    return options;
  }

  [[nodiscard]] Problem problem(const Options& options) const {
    return {data, options, constraints_for(options, preprocessing)};
  }

  /// From the definitions. A required column counts as used.
  [[nodiscard]] bool allows(const Options& options, std::span<const double> w) const {
    std::set<std::size_t> used;
    std::size_t count = 0;
    for (std::size_t j = 0; j < w.size(); ++j) {
      if (w[j] == 0) continue;
      used.insert(columns[j]);
      ++count;
    }
    if (!options.require.empty() && used.insert(options.require[0] == "a" ? 0 : 1).second) {
      if (options.points && count > 0) return false;
      ++count;
    }
    for (std::size_t j = 0; j < w.size(); ++j) {
      if (columns[j] == 0 && options.signs.contains("a") && w[j] < 0) return false;
      if (columns[j] == 1 && options.signs.contains(preprocessing.feature_name(2)) &&
          (w[2] > 0 || w[2] > w[j]))
        return false;
    }
    return count <= options.max_features.value_or(99) &&
           used.size() <= options.max_columns.value_or(99) &&
           !(options.max_thresholds && w[0] != 0 && w[1] != 0) &&
           !(!options.at_most_one.empty() && used.contains(0) && used.contains(1));
  }

  /// Of the squared hinge, over the unit and the intercept.
  [[nodiscard]] double best_with(const Options& options, std::span<const double> points) const {
    std::map<std::pair<double, double>, double> costs;  // By label and total.
    for (std::size_t i = 0; i < data->size(); ++i)
      costs[{data->y[i], data->x.row(i).dot(points)}] += options.c * data->weights[i];
    return least_on({0, 6}, [&](double unit) {
      const double reach = 1 + unit * norm_1(points);
      const double norm = options.formulation == "svm-sq" ? unit * unit * dot(points, points) / 2
                                                          : unit * norm_1(points);
      return norm + least_on({-reach, reach}, [&](double b) {
               double sum = 0;
               for (const auto& [key, cost] : costs)
                 sum += cost * std::pow(std::max(0.0, 1 - key.first * (unit * key.second + b)), 2);
               return sum;
             });
    });
  }

  [[nodiscard]] double brute_force(const Options& options) const {
    const auto most = static_cast<double>(options.points.value_or(0));
    double best = kInfinity;
    std::vector<double> points(columns.size(), -most);
    for (std::size_t j = 0; j < points.size();) {
      if (allows(options, points)) best = std::min(best, best_with(options, points));
      for (j = 0; j < points.size() && ++points[j] > most; ++j) points[j] = -most;
    }
    return best;
  }
};

/// With no help from the beam, so that the search itself has to find the card.
SearchResult search_from_nothing(const Problem& problem, std::size_t memory, unsigned threads) {
  Incumbent constant;
  constant.offer(problem, problem.constant_rule());
  return make_card_search(problem, constant, 0, memory)->run({.threads = threads});
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(points, Project)

BOOST_AUTO_TEST_CASE(the_card_search_agrees_with_brute_force) {
  std::mt19937_64 random(1);
  for (unsigned trial = 0; trial < 60; ++trial) {
    const ItemData items(random, 10 + random() % 150, 5 + trial % 2);
    Options options = items.limited({.formulation = trial % 3 == 0 ? "lpsvm-sq" : "svm-sq",
                                     .c = std::array{0.05, 1.0, 30.0}[random() % 3]},
                                    random);
    options.points = 1 + random() % (options.max_features.value_or(9) <= 2 ? 5
                                     : options.max_features == 3           ? 2
                                                                           : 1);
    BOOST_TEST_CONTEXT("trial " << trial) {
      const Problem problem = items.problem(options);
      const double optimum = items.brute_force(options);
      const Outcome outcome = solve_problem(problem, find_method("direct"), {.gap = 0});
      BOOST_CHECK(outcome.status == Status::Optimal);
      const SearchResult alone =
          search_from_nothing(problem, trial % 2 == 0 ? 0 : 1e9, 1 + trial % 2);
      for (const Incumbent& found : {outcome.best, alone.best}) {
        BOOST_CHECK(items.allows(options, found.rule.w));
        BOOST_CHECK_CLOSE_FRACTION(objective_by_definition(problem, found.rule), optimum, 1e-6);
      }
      BOOST_CHECK_LE(alone.bound, optimum);
    }
  }
}

// Enough items for several blocks, kept conjunctions and many parts. Real weights give a bound from
// another search, and 40 points come very near it.
BOOST_AUTO_TEST_CASE(on_many_items_it_agrees_with_the_subset_search) {
  std::mt19937_64 random(2);
  for (unsigned trial = 0; trial < 10; ++trial) {
    const ItemData items(random, 300, trial < 2 ? 38 : 19);
    Options options{.formulation = trial % 2 == 0 ? "svm-sq" : "lpsvm-sq",
                    .max_features = trial < 2 ? 5 : 3 + trial % 5};
    const Outcome real = solve_problem(items.problem(options), find_method("direct"), {.gap = 0});
    options.points = 40;
    const Problem problem = items.problem(options);
    BOOST_TEST_CONTEXT("trial " << trial) {
      BOOST_REQUIRE(real.status == Status::Optimal);
      const double found = solve_problem(problem, find_method("auto"), {}).best.objective;
      BOOST_CHECK_GE(found, real.lower_bound().value());
      BOOST_CHECK_LE(found, real.best.objective * 1.001);
      options.points = 3;
      const Problem coarse = items.problem(options);
      const double best = solve_problem(coarse, find_method("auto"), {}).best.objective;
      BOOST_CHECK_CLOSE_FRACTION(search_from_nothing(coarse, 0, 2).best.objective, best, 1e-7);
      BOOST_CHECK_CLOSE_FRACTION(search_from_nothing(coarse, 1e9, 2).best.objective, best, 1e-7);
    }
  }
}

BOOST_AUTO_TEST_CASE(scip_finds_the_same_optimum_in_each_kind_of_model) {
  if (!have_program("scip")) return;
  constexpr std::array kNames{"svm-sq", "lpsvm-sq", "lpsvm", "svm", "milpsvm-rl", "linfsvm-01"};
  std::mt19937_64 random(3);
  std::vector<Model> models;
  std::vector<double> ours;
  for (unsigned trial = 0; trial < 48; ++trial) {
    const ItemData items(random, 12, 5);
    Options options = items.limited({kNames[trial % kNames.size()], 2}, random);
    if (trial / kNames.size() % 2 == 0) options.points = 2;
    const Problem problem = items.problem(options);
    const Outcome outcome = solve_problem(problem, find_method("auto"), {});
    BOOST_REQUIRE_MESSAGE(outcome.status == Status::Optimal, "trial " << trial);
    BOOST_CHECK(items.allows(options, outcome.best.rule.w));
    ours.push_back(objective_by_definition(problem, outcome.best.rule));
    const Region region =
        constrained_region(SvmModel(problem), problem.objective(problem.constant_rule()));
    models.push_back(SvmModel(problem, region, Encoding::BigM).take_model());
  }
  const std::vector<PeerAnswer> answers = ask_scip(*this, models);
  for (std::size_t k = 0; k < ours.size(); ++k) {
    BOOST_TEST_CONTEXT("trial " << k) { check_close(ours[k], answers[k].objective.value(), 2e-4); }
  }
}

// Weights of 1 and 0.25 would be free of loss. With points of 2 and 1, the unit must be 0.5.
BOOST_AUTO_TEST_CASE(points_on_numbers_go_through_export_and_decode) {
  write("d.csv", "a,b,label\n1,0,1\n-1,0,0\n0,4,1\n0,-4,0\n");
  const std::string model = " d.csv -f lpsvm -C 10 --points 2";
  run("svmip export -o m.lp" + model + " && svmip solve m.lp -o m.sol");
  for (const std::string& command :
       {"svmip train" + model, std::string("svmip decode m.lp m.sol")}) {
    const auto result = json_of(*this, command);
    check_close(result.at("objective"), 1.5);
    BOOST_CHECK_EQUAL(result.at("points").dump(), "[2,1]");
    check_close(result.at("unit"), 0.5);
  }
}

BOOST_AUTO_TEST_CASE(limits_that_no_rule_can_meet_are_refused) {
  const std::string train = "svmip train t.csv -f svm ";
  check_refused(*this, train + "--require x1,x2 --max-features 1", 2,
                "no rule can use all of x1, x2");
  check_refused(*this, train + "--require x1,x2 --at-most-one x2,x1", 2, "no rule can use all");
  check_refused(*this, train + "--at-most-one x1,nope", 2,
                "--at-most-one nope: the rule reads no such");
  check_refused(*this, train + "--at-most-one x1", 2, "two or more columns");
  check_refused(*this, train + "--points 2 --kernel rbf", 2, "use the linear kernel");
  check_refused(*this, train + "--points 0", 2, "--points must be from 1 to 100");
}

BOOST_AUTO_TEST_CASE(the_known_cards_are_proved) {
  const std::string list = shared_path("scorecard-optima.csv");
  if (!have_file(list)) return;
  const Table known = read_table(list, {});
  for (std::size_t i = 0; i < known.rows(); ++i) {
    const auto result = json_of(
        *this, shell_command({"svmip", "train", shared_path(known.columns[0].text(i)), "-f",
                              "svm-sq", "--max-features", known.columns[1].text(i), "--points",
                              known.columns[2].text(i), "--time-limit", "600"}));
    BOOST_CHECK_EQUAL(result.at("status"), "optimal");
    check_close(result.at("objective"), known.columns[3].number(i), 1e-8);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
