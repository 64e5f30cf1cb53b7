// Budgets, signs and limits on the outliers in svmip's own searches.
#include <bit>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/spatial/spatial.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

constexpr std::array kLinearNames{"svm",        "lpsvm",      "linfsvm", "svmip1",   "svmip2",
                                  "milpsvm-rl", "linfsvm-rl", "svm-01",  "lpsvm-01", "linfsvm-01"};

/// A few examples with two numeric columns and a category, or with only the numeric ones.
struct Mixed {
  std::shared_ptr<Dataset> data = std::make_shared<Dataset>();
  Preprocessing preprocessing;
  std::vector<std::size_t> columns{0, 1};

  explicit Mixed(std::mt19937_64& random) {
    std::normal_distribution<double> normal;
    const std::size_t levels = random() % 4;
    preprocessing.inputs = {{"a"}, {"b"}, {"c"}};
    if (levels > 1)
      preprocessing.inputs[2] = {"c", 2, ColumnType::Category,
                                 Levels(std::vector<std::string>(levels))};
    columns.resize(preprocessing.features(), 2);
    for (std::size_t i = 0; i < 6; ++i) {
      const double label = i % 2 == 0 ? 1 : -1;
      std::vector<double> x{normal(random) + label / 2, normal(random),
                            levels > 1 ? 0 : normal(random)};
      x.resize(columns.size());
      if (levels > 1) x[2 + random() % levels] = 1;
      data->add(x, label, static_cast<double>(1 + random() % 2));
    }
  }

  [[nodiscard]] bool allows(const Options& limits, unsigned features) const {
    unsigned used = 0;
    for (std::size_t j = 0; j < columns.size(); ++j) used |= ((features >> j) & 1U) << columns[j];
    return std::cmp_less_equal(std::popcount(features), limits.max_features.value_or(9)) &&
           std::cmp_less_equal(std::popcount(used), limits.max_columns.value_or(9));
  }

  /// The optimum with these outliers and features, as a continuous model written out here.
  [[nodiscard]] double optimum_with(const Problem& problem, unsigned outliers,
                                    unsigned features) const {
    const SvmModel svm(problem.unconstrained().with_loss(kHinge));
    Model model = svm.model();
    const auto& signs = problem.constraints().signs;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (((features >> j) & 1U) == 0)
        model.add_row({"", 0, 0}, std::array{Term{svm.weight(j), 1}});
      for (const auto& [feature, sign] : signs) {
        const double factor = sign == Sign::NonNegative ? 1 : -1;
        if (j == feature) model.add_row({"", 0}, std::array{Term{svm.weight(j), factor}});
        if (columns[j] == columns[feature] &&
            std::ranges::count(signs, j, &std::pair<std::size_t, Sign>::first) == 0)
          model.add_row(
              {"", 0}, std::array{Term{svm.weight(feature), factor}, Term{svm.weight(j), -factor}});
      }
    }
    const Loss& loss = problem.loss();
    for (std::size_t i = 0; i < problem.size() && loss.is_capped(); ++i) {
      Column& xi = model.column(svm.slack(i));
      if (((outliers >> i) & 1U) == 0) {
        xi.upper = loss.has_slack ? loss.cap : 0;
      } else {
        model.header().constant += loss.cap * std::exchange(xi.cost, 0);
      }
    }
    const SolveResult result = solve_continuous(model, {}, {.gap = 1e-7});
    return has_point(result.status) ? model.objective(result.point) : kInfinity;
  }

  [[nodiscard]] double brute_force(const Problem& problem) const {
    const Options& limits = problem.options();
    double best = kInfinity;
    for (unsigned features = 0; features < 1U << columns.size(); ++features) {
      bool full = allows(limits, features);
      for (std::size_t j = 0; j < columns.size(); ++j)
        full = full && (((features >> j) & 1U) != 0 || !allows(limits, features | 1U << j));
      for (unsigned outliers = 0;
           full && outliers < (problem.loss().is_capped() ? 1U << problem.size() : 1); ++outliers) {
        const int count = std::popcount(outliers);
        if (std::cmp_less_equal(count, limits.max_outliers.value_or(9)) &&
            (count == 0 || count * problem.loss().cap * problem.options().c < best))
          best = std::min(best, optimum_with(problem, outliers, features));
      }
    }
    return best;
  }
};

/// Bit 0 of `kinds` asks for signs, 1 for a budget of features, 2 of columns, and 3 of outliers.
Options draw_options(const Mixed& mixed, const char* name, unsigned kinds,
                     std::mt19937_64& random) {
  Options options{name, std::pow(10.0, static_cast<double>(random() % 3))};
  Options& limits = options;
  for (std::size_t j = 0; j < mixed.columns.size() && (kinds & 1U) != 0; ++j) {
    if (random() % 2 == 0 || j == 0)
      limits.signs.emplace(mixed.preprocessing.feature_name(j),
                           random() % 2 == 0 ? Sign::NonNegative : Sign::NonPositive);
  }
  if ((kinds & 2U) != 0) limits.max_features = 1 + random() % 3;
  if ((kinds & 4U) != 0) limits.max_columns = 1 + random() % 2;
  if ((kinds & 8U) != 0 && has_capped_loss(options)) limits.max_outliers = random() % 3;
  if (has_capped_loss(options) && !options.formulation.ends_with("-01") && random() % 3 == 0)
    options.cap = 0.7;
  return options;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(budgets, Project)

BOOST_AUTO_TEST_CASE(every_mix_of_constraints_agrees_with_brute_force) {
  std::mt19937_64 random(1);
  for (unsigned trial = 0; trial < 300; ++trial) {
    const Mixed mixed(random);
    const char* const name = kLinearNames[trial % kLinearNames.size()];
    const Options options = draw_options(mixed, name, 1 + trial / 10 % 15, random);
    const Problem problem(mixed.data, options, constraints_for(options, mixed.preprocessing));
    BOOST_TEST_CONTEXT("trial " << trial << " " << name) {
      // Constraints take from svmip2 the rows that tie w to alpha, which leaves svmip1.
      Options plain = problem.options();
      if (plain.formulation == "svmip2") plain.formulation = "svmip1";
      const double optimum = mixed.brute_force({mixed.data, plain, problem.constraints()});
      const char* const own = problem.loss().is_capped() ? "spatial" : "direct";
      for (const char* method : {optimum < kInfinity ? own : "auto", "cbc"}) {
        const SolveOptions watched{.threads = 1 + trial % 2, .progress = [&](const Progress& now) {
                                     BOOST_CHECK_LE(now.bound.value_or(0), optimum * (1 + 1e-5));
                                   }};
        const Outcome outcome = solve_problem(problem, find_method(method), watched);
        BOOST_CHECK_MESSAGE(
            outcome.status == (optimum < kInfinity ? Status::Optimal : Status::Infeasible), method);
        if (!outcome.best.found()) continue;
        check_close(objective_by_definition(problem, outcome.best.rule), optimum);
        BOOST_CHECK_EQUAL(outcome.solver, method);
        if (!problem.loss().is_capped() || method != own) continue;
        Incumbent known = outcome.best;
        check_close(optimum_within(problem, tighten(problem, known, {})), optimum, 2e-4);
      }
    }
  }
}

// Large enough for cells to be split, trimmed and counted many times over.
BOOST_AUTO_TEST_CASE(every_strategy_proves_the_same_optimum_under_signs_and_a_limit) {
  for (unsigned trial = 0; trial < 16; ++trial) {
    Options options{kLinearNames[std::array{3U, 5U, 6U, 7U}[trial % 4]], 2};
    if (trial / 4 != 1) options.signs = {{"x1", Sign::NonNegative}, {"x2", Sign::NonPositive}};
    if (trial / 4 % 2 == 1) options.max_outliers = trial % 4 == 3 ? 12 : 2;
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({36, 3, 0.1, trial})),
                          options);
    BOOST_TEST_CONTEXT("trial " << trial) {
      const Outcome found = solve_problem(problem, find_method("spatial"), {});
      BOOST_REQUIRE(found.status == Status::Optimal);
      for (const MakeStrategy strategy :
           {by_vertices, problem.loss().jumps() ? by_conflicts : by_examples}) {
        const SearchResult result =
            spatial_search(problem, {problem.constant_rule(), 1.3 * found.best.objective}, {},
                           {.strategy = strategy});
        check_close(result.best.objective, found.best.objective, 2e-4);
        check_close(result.bound, found.best.objective, 2e-4);
      }
    }
  }
}

// On a category alone the examples fall on a few points, and the limit is what holds the optimum.
BOOST_AUTO_TEST_CASE(a_limit_on_outliers_is_proved_among_equal_examples) {
  std::mt19937_64 random(3);
  for (std::size_t trial = 0; trial < 40; ++trial) {
    auto data = std::make_shared<Dataset>();
    for (std::size_t i = 0; i < 14; ++i) {
      std::vector<double> x(1 + trial % 2);
      for (double& value : x) value = static_cast<double>(random() % (2 + trial % 3));
      data->add(x, i < 2 ? 2.0 * static_cast<double>(i) - 1 : random() % 2 == 0 ? 1 : -1);
    }
    const Problem problem(data,
                          {.c = 5, .max_outliers = 1 + trial % 3, .cap = trial % 4 < 2 ? 1 : 2});
    BOOST_TEST_CONTEXT("trial " << trial) {
      const Outcome cbc = solve_problem(problem, find_method("cbc"), {});
      BOOST_REQUIRE(cbc.status == Status::Optimal);
      const SearchResult result =
          spatial_search(problem, cbc.best, {.deadline = Deadline(5)}, {.strategy = by_vertices});
      check_close(result.bound, cbc.best.objective, 2e-4);
      BOOST_CHECK_LT(result.nodes, 20'000);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_known_sparse_optima_are_proved) {
  if (!have_file(shared_path("data/benchmark"))) return;
  const Table table = read_table(source_path("tests/fixtures/sparse-optima.csv"));
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const auto cell = [&](std::size_t j) { return table.columns[j].text(i); };
    check_result(
        json_of(*this,
                fmt::format("svmip train {} -f {} -C {} --max-features {} --time-limit 600",
                            shell_command({shared_path(cell(0))}), cell(1), cell(2), cell(3))),
        "optimal", table.columns[4].number(i));
  }
}

BOOST_AUTO_TEST_CASE(forward_selection_finds_the_features_that_matter) {
  std::mt19937_64 random(4);
  std::normal_distribution<double> normal;
  auto data = std::make_shared<Dataset>();
  for (std::size_t i = 0; i < 600; ++i) {
    std::vector<double> x(70);
    for (double& value : x) value = normal(random);
    data->add(x, x[5] - x[40] + x[69] + normal(random) / 4 > 2 ? 1 : -1);  // A rare class.
  }
  for (const char* name : {"lpsvm", "svm", "milpsvm-rl", "svm-01", "gsvm1", "svmip2"}) {
    const Problem problem(data, {.formulation = name, .max_features = 3});
    const Outcome outcome = solve_problem(problem, find_method("heuristic"), {.threads = 2});
    const std::vector<double>& w = outcome.best.rule.w;
    BOOST_CHECK_MESSAGE(w.at(5) > 0 && w.at(40) < 0 && w.at(69) > 0, name);
    BOOST_CHECK_EQUAL(std::ranges::count(w, 0.0), 67);
  }
}

BOOST_AUTO_TEST_CASE(a_sign_on_a_level_holds_against_the_other_levels) {
  write("s.csv", "smoker,label\nyes,1\nyes,1\nyes,1\nno,0\nno,0\nno,0\n");
  for (const char* flags : {"-f lpsvm", "-f lpsvm --solver clp", "-f svmip1", "--max-features 1",
                            "-f gsvm1", "--state s"}) {
    const nlohmann::json result =
        json_of(*this, fmt::format("svmip train s.csv -C 10 --sign smoker=yes=- {}", flags));
    check_result(result, "optimal", 60);
    BOOST_CHECK_LE(result.at("weights").at(1).get<double>(),
                   result.at("weights").at(0).get<double>());
  }
  check_result(json_of(*this, "svmip update s"), "optimal", 60);
  check_result(json_of(*this, "svmip train s.csv -C 10 --sign smoker=yes=+"), "optimal", 2);
  check_refused(*this, "svmip train t.csv --sign x1=+,1=-", 2, "'x1' has both signs");
}

BOOST_AUTO_TEST_CASE(a_category_counts_as_one_column) {
  write("c.csv",
        "x,colour,label\n1,red,1\n2,blue,1\n3,green,0\n4,grey,0\n5,red,1\n6,blue,1\n7,green,0\n8,"
        "grey,0\n");
  // Two levels at 1 and two at -1 cost 2, two at 2 cost 4, and with only one some examples pay.
  check_result(json_of(*this, "svmip train c.csv -f svm -C 100 --max-columns 1 --state s"),
               "optimal", 2);
  check_result(json_of(*this, "svmip update s --remove 8"), "optimal", 2);
  check_result(json_of(*this, "svmip train c.csv -f svm -C 100 --max-columns 1 --max-features 2"),
               "optimal", 4);
  run("svmip export c.csv -f lpsvm -C 100 --max-columns 1 -o m.lp && svmip solve m.lp -o m.sol");
  check_close(json_of(*this, "svmip decode m.lp m.sol").at("objective"), 4);
  run(fmt::format("cp {} old", shell_command({source_path("tests/fixtures/v3/columns.state")})));
  check_result(json_of(*this, "svmip update old"), "optimal",
               json_of(*this, "svmip train t.csv -C 4 --max-features 1").at("objective"));
}

BOOST_AUTO_TEST_CASE(predict_needs_only_the_columns_that_the_rule_uses) {
  write("train.csv", "noise,x,colour,label\n5,1,red,0\n1,2,blue,0\n4,3,red,1\n2,4,blue,1\n");
  run("svmip train train.csv -f lpsvm -C 10 --scale standard --max-features 1 -o r.json");
  const std::string expected = shell("svmip predict r.json train.csv").out;
  for (const char* text : {"x\n1\n2\n3\n4\n", "1\n2\n3\n4\n",
                           "colour,x,noise\npink,1,?\n,2,high\nred,3,1\nred,4,1\n"}) {
    write("new.csv", text);
    BOOST_CHECK_EQUAL(shell("svmip predict r.json new.csv").out, expected);
  }
  check_contains(shell(R"(printf 'x\n1\n\n2\n' | svmip predict r.json -)").err,
                 "<stdin>:3: in a file of one column");
  check_refused(*this, "cut -d, -f1,3 train.csv | svmip predict r.json -", 2,
                "1 column that the header lacks: x");
}

BOOST_AUTO_TEST_CASE(tuning_chooses_the_smallest_budget_that_does_best) {
  std::string csv = "a,b,<c>,label\n";
  for (int k = 0; k < 60; ++k) {
    const int a = k % 6;
    const int c = k / 6 % 5;
    if (std::abs(a - c) > 0) csv += fmt::format("{},{},{},{}\n", a, k * 7 % 11, c, a > c ? 1 : 0);
  }
  write("d.csv", csv);
  const std::string tune =
      "svmip tune d.csv -f lpsvm -C 10 --features-grid 3,1,2 --work w --report r.html";
  const nlohmann::json result = json_of(*this, tune);
  BOOST_CHECK_EQUAL(result.at("max_features"), 2);
  const nlohmann::json& budgets = result.at("budgets");
  BOOST_CHECK(budgets.at(0).at("cv_score") < 1 && budgets.at(1).at("cv_score") == 1);
  BOOST_CHECK_EQUAL(budgets.at(1).at("features"), nlohmann::json({"a", "<c>"}));
  check_contains(text_of(path("r.html")), "<td>a, &lt;c&gt;</td>");
  check_contains(shell(tune).out, "1.0000    ########################  a, <c>");
  check_refused(*this, tune + " --features-grid 4", 2, "other options (--features-grid)");
  check_refused(*this, tune + " --max-features 2", 2, "leave out one");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
