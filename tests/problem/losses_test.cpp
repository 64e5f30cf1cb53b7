// The 0-1 loss, and ramps with other caps than 2, through every method and command.
#include <regex>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/solvers/external/run.hpp"
#include "svmip/spatial/spatial.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

constexpr std::array kCountingNames{"svm-01", "lpsvm-01", "linfsvm-01"};
constexpr std::array kRampNames{"svmip1",     "svmip2",   "milpsvm-rl",
                                "linfsvm-rl", "gsvm1-rl", "gsvm2-rl"};

/// The search from the worst start, the model in the regions that follow, and Cbc.
void check_every_method(const Problem& problem, MakeStrategy strategy) {
  const double optimum = brute_force(problem);
  const auto check_bound = [&](double bound) {
    BOOST_CHECK_LE(bound, optimum * (1 + 1e-7) + 1e-9);
  };
  Incumbent constant;
  constant.offer(problem, problem.constant_rule());
  const SolveOptions watched{
      .progress = [&](const Progress& now) { check_bound(now.bound.value()); }};
  const SearchResult result = spatial_search(problem, constant, watched, {.strategy = strategy});
  check_close(result.best.objective, optimum);
  check_close(objective_by_definition(problem, result.best.rule), optimum);
  check_bound(result.bound);
  check_close(result.bound, optimum, 1e-3);

  check_close(optimum_within(problem, derive_region(problem, constant.objective)), optimum, 2e-4);
  check_close(optimum_within(problem, derive_region(problem, result.best.objective)), optimum,
              2e-4);
  check_close(optimum_within(problem, tighten(problem, constant, {})), optimum, 2e-4);
  for (const char* method : {"auto", "cbc"}) {
    const Outcome outcome = solve_problem(problem, find_method(method), {});
    BOOST_CHECK_MESSAGE(outcome.status == Status::Optimal, method);
    check_close(objective_by_definition(problem, outcome.best.rule), optimum);
  }
}

double number_in(const std::string& text, const std::string& pattern) {
  std::smatch found;
  BOOST_REQUIRE_MESSAGE(std::regex_search(text, found, std::regex(pattern)),
                        pattern << " in " << text);
  return parse_number(std::regex_replace(found.str(1), std::regex("[ +]+(?=\\d+\\.|\\d+$)"), ""))
      .value();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(losses, Project)

BOOST_AUTO_TEST_CASE(the_zero_one_loss_agrees_with_brute_force) {
  constexpr std::array kWays{by_conflicts, by_vertices, by_conflicts, by_examples};
  std::mt19937_64 random(11);
  for (unsigned trial = 0; trial < 240; ++trial) {
    const Problem problem(
        awkward_data(random),
        {kCountingNames[trial % 3], std::pow(10.0, static_cast<double>(random() % 6) - 1)});
    BOOST_TEST_CONTEXT("trial " << trial << " C=" << problem.options().c) {
      check_every_method(problem, kWays[trial / 3 % kWays.size()]);
    }
  }
}

BOOST_AUTO_TEST_CASE(any_cap_agrees_with_brute_force) {
  constexpr std::array kWays{by_boxes, by_vertices, by_examples};
  std::mt19937_64 random(5);
  for (unsigned trial = 0; trial < 180; ++trial) {
    const double cap = std::array{0.5, 1.0, 1.7, 3.0, 5.0}[trial / 6 % 5];
    const Problem problem(
        awkward_data(random),
        {.formulation = kRampNames[trial % 6], .c = trial < 90 ? 1.0 : 10.0, .cap = cap});
    BOOST_TEST_CONTEXT("trial " << trial << " cap " << cap) {
      check_every_method(problem, kWays[trial / 30 % kWays.size()]);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_kernel_under_the_zero_one_loss_agrees_with_brute_force) {
  std::mt19937_64 random(7);
  for (unsigned trial = 0; trial < 12; ++trial) {
    const KernelType kernel = trial % 2 == 0 ? KernelType::Rbf : KernelType::Polynomial;
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({8, 2, 0.2, trial})),
                          {"svm-01", trial < 6 ? 1.0 : 20.0, kernel, 0.5, 2, 1});
    const Outcome outcome = solve_problem(problem, {}, {});
    BOOST_TEST_CONTEXT("trial " << trial) {
      BOOST_CHECK(outcome.status == Status::Optimal);
      check_close(objective_by_definition(problem, outcome.best.rule), brute_force(problem));
    }
  }
}

// Too large for brute force, and large enough for many conflicts at once. The two bounds share no
// code.
BOOST_AUTO_TEST_CASE(conflicts_and_vertices_prove_the_same_optima) {
  for (unsigned trial = 0; trial < 18; ++trial) {
    Dataset data = generate_twonorm({50, 2 + trial % 2, 0.1, trial});
    for (std::size_t i = 0; i < data.size() && trial >= 9; ++i)
      data.weights[i] = 0.5 + static_cast<double>(i % 4);
    const Problem problem(std::make_shared<Dataset>(data),
                          {kCountingNames[trial % 3], trial % 9 < 6 ? 1.0 : 100.0});
    Incumbent constant;
    constant.offer(problem, problem.constant_rule());
    const SearchResult one =
        spatial_search(problem, constant, {.threads = 2}, {.strategy = by_conflicts});
    const SearchResult other = spatial_search(problem, constant, {}, {.strategy = by_vertices});
    BOOST_TEST_CONTEXT("trial " << trial) {
      check_close(one.best.objective, other.best.objective);
      BOOST_CHECK(gap_closed(other.best.objective, one.bound, 2 * kDefaultGap));
      BOOST_CHECK(gap_closed(one.best.objective, other.bound, 2 * kDefaultGap));
    }
  }
}

BOOST_AUTO_TEST_CASE(scip_with_indicators_finds_the_same_optima) {
  if (!have_program("scip")) return;
  for (const char* flags :
       {"-f svm-01", "-f lpsvm-01 -C 10", "-f linfsvm-01 -C 3",
        "-f svm-01 -C 10 --kernel poly --degree 2 --coef0 1", "-f svmip1 --cap 0.5 -C 5",
        "-f milpsvm-rl --cap 1 -C 2", "-f linfsvm-rl --cap 1.5", "-f gsvm1-rl --cap 3",
        "-f milpsvm-rl --cap 5", "-f lpsvm-01 -C 10 --class-weight balanced"}) {
    BOOST_TEST_CONTEXT(flags) {
      const double optimum =
          json_of(*this, fmt::format("svmip train t.csv {}", flags)).at("objective");
      for (const char* encoding : {"indicator", "bigm", "bigm --tighten 0.2"}) {
        // With no start, SCIP has to find the optimum itself.
        run(fmt::format(
            "svmip export t.csv {} -o m.lp --encoding {} && scip -c 'read m.lp' -c optimize "
            "-c 'write solution m.sol' -c quit > m.log",
            flags, encoding));
        check_close(number_in(text_of(path("m.sol")), R"(objective value: +(\S+))"), optimum, 2e-4);
        check_result(json_of(*this, "svmip decode m.lp m.sol --log m.log"), "optimal", optimum);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_printed_rule_meets_the_margins_that_it_does_not_pay_for) {
  const Dataset data = generate_twonorm({60, 2, 0.1, 3});
  std::string csv = "a,b,label\n";
  std::vector<std::array<double, 2>> rows;
  for (std::size_t i = 0; i < data.size(); ++i) {
    const auto [a, b] =
        rows.emplace_back(std::array{data.x.row(i).values[0] + 2e4, data.x.row(i).values[1] / 300});
    csv += fmt::format("{},{},{}\n", a, b, data.y[i]);
  }
  write("far.csv", csv);
  for (const char* name : kCountingNames) {
    const std::string train = fmt::format("svmip train far.csv -f {} -C 50 --scale standard", name);
    const std::string text = shell(train).out;
    std::vector<std::size_t> missed;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double value = number_in(text, R"(f\(x\) = (\S+))") +
                           number_in(text, R"(([+-] \S+) \* a)") * rows[i][0] +
                           number_in(text, R"(([+-] \S+) \* b)") * rows[i][1];
      if (data.y[i] * value < 1) missed.push_back(i + 1);
    }
    BOOST_CHECK_EQUAL(json_of(*this, train).at("outliers"), nlohmann::json(missed));
  }
}

BOOST_AUTO_TEST_CASE(constraints_and_a_fixed_m_keep_the_objective_honest) {
  for (const char* flags : {"--sign x1=+", "--max-features 1", "--max-outliers 7", "--big-m 3"}) {
    const nlohmann::json trained =
        json_of(*this, fmt::format("svmip train t.csv -f lpsvm-01 -C 10 -o r.json {}", flags));
    const std::vector<double> w =
        nlohmann::json::parse(text_of(path("r.json"))).at("rules").at(0).at("weights");
    check_result(trained, "optimal",
                 norm_1(w) + 10 * static_cast<double>(trained.at("outliers").size()));
  }
}

BOOST_AUTO_TEST_CASE(update_and_diagnose_follow_the_loss) {
  run("head -16 t.csv > first.csv; (head -1 t.csv; tail -5 t.csv) > rest.csv");
  for (const char* flags :
       {"-f svm-01 -C 10", "-f milpsvm-rl -C 10 --cap 0.5", "-f svmip1 -C 10 --cap 1.5"}) {
    BOOST_TEST_CONTEXT(flags) {
      const nlohmann::json whole =
          json_of(*this, fmt::format("svmip train t.csv {} -o r.json --report r.html", flags));
      const nlohmann::json cost = json_of(*this, "svmip diagnose r.json t.csv");
      check_result(whole, "optimal",
                   cost.at("regulariser").get<double>() + cost.at("loss").get<double>());
      run(fmt::format("rm -f s; svmip train first.csv {} --state s", flags));
      check_result(json_of(*this, "svmip update s --add rest.csv"), "optimal",
                   whole.at("objective"));
      const int outlier = whole.at("outliers").at(0);
      const nlohmann::json fewer =
          json_of(*this, fmt::format("svmip update s --remove {}", outlier));
      BOOST_CHECK_EQUAL(fewer.at("restart"), "skipped");
      check_result(
          json_of(*this, fmt::format("sed {}d t.csv | svmip train - {}", outlier + 1, flags)),
          "optimal", fewer.at("objective"));
    }
  }
}

BOOST_AUTO_TEST_CASE(several_classes_add_up_their_pairs) {
  // Each two neighbouring classes are 2 apart and so need w = 1, and the outer two are 5 apart.
  write("three.csv", "x,label\n0,a\n1,a\n3,b\n4,b\n6,c\n7,c\n");
  check_result(json_of(*this, "svmip train three.csv -f lpsvm-01 -C 10"), "optimal", 2.4);
}

BOOST_AUTO_TEST_CASE(a_cap_goes_only_to_ramps) {
  check_refused(*this, "svmip train t.csv -f svm-01 --cap 3", 2, "--cap belongs to the ramp loss");
  check_refused(*this, "svmip train t.csv --cap 0", 2, "--cap must be a positive number");
  const std::string tune = "svmip tune t.csv -f svm,svm-01,svmip1 -C 1,10 --folds 2 --work w";
  BOOST_CHECK_EQUAL(json_of(*this, tune + " --cap 1").at("status"), "optimal");
  check_refused(*this, tune, 2, "other options (--cap)");
}

BOOST_AUTO_TEST_CASE(stored_files_with_a_cap_open) {
  run(fmt::format("cp {}/* .", shell_command({source_path("tests/fixtures/v3")})));
  const double optimum = json_of(*this, "svmip train t.csv -C 4 --cap 0.5").at("objective");
  check_result(json_of(*this, "svmip update capped.state"), "optimal", optimum);
  check_result(json_of(*this, "svmip decode capped.lp capped.sol"), "optimal", optimum);
  for (const auto& [rule, flags] :
       {std::pair("capped", "-C 4 --cap 0.5"), {"zero-one", "-f svm-01 -C 10"}}) {
    const nlohmann::json cost = json_of(
        *this,
        fmt::format(
            "svmip diagnose {} t.csv",
            shell_command({source_path(fmt::format("tests/fixtures/v2/{}.rule.json", rule))})));
    check_result(json_of(*this, fmt::format("svmip train t.csv {}", flags)), "optimal",
                 cost.at("regulariser").get<double>() + cost.at("loss").get<double>());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
