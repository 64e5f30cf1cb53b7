// --sign, --max-features, --max-outliers and the model editor.
#include <bit>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/svmip.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

/// The optimum with these outliers and features, as a continuous model with no big-M.
double optimum_with(const Problem& problem, unsigned outliers, unsigned features) {
  const SvmModel svm(problem.unconstrained().with_loss(kHinge));
  Model model = svm.model();
  for (std::size_t j = 0; j < problem.data().features(); ++j) {
    Column& w = model.column(svm.weight(j));
    if (((features >> j) & 1U) == 0) w.lower = w.upper = 0;
  }
  for (const auto& [j, sign] : problem.constraints().signs) {
    Column& w = model.column(svm.weight(j));
    (sign == Sign::NonNegative ? w.lower : w.upper) = 0;
  }
  for (std::size_t i = 0; i < problem.size() && problem.loss().is_capped(); ++i) {
    Column& xi = model.column(svm.slack(i));
    if (((outliers >> i) & 1U) == 0) {
      xi.upper = 2;
    } else {
      model.header().constant += 2 * std::exchange(xi.cost, 0);
    }
  }
  const SolveResult result = solve_continuous(model, {}, {.gap = 1e-7});
  return has_point(result.status) ? model.objective(result.point) : kInfinity;
}

double constrained_brute_force(const Problem& problem) {
  const Options& limits = problem.options();
  const std::size_t d = problem.data().features();
  double best = kInfinity;
  for (unsigned features = 0; features < 1U << d; ++features) {
    if (std::cmp_not_equal(std::popcount(features), std::min(d, limits.max_features.value_or(d))))
      continue;
    for (unsigned outliers = 0; outliers < (problem.loss().is_capped() ? 1U << problem.size() : 1);
         ++outliers) {
      const int count = std::popcount(outliers);
      if (std::cmp_less_equal(count, limits.max_outliers.value_or(problem.size())) &&
          2 * count * std::ranges::min(problem.costs()) < best)
        best = std::min(best, optimum_with(problem, outliers, features));
    }
  }
  return best;
}

void check_obeyed(const Problem& problem, const Coefficients& rule) {
  const Options& limits = problem.options();
  for (const auto& [j, sign] : problem.constraints().signs)
    BOOST_CHECK(sign == Sign::NonNegative ? rule.w[j] >= 0 : rule.w[j] <= 0);
  BOOST_CHECK_LE(std::ranges::count_if(rule.w, std::identity{}),
                 limits.max_features.value_or(rule.w.size()));
  BOOST_CHECK_LE(std::ranges::count_if(problem.margins(rule),
                                       [](double m) { return kRamp.is_outlier(1 - m); }),
                 limits.max_outliers.value_or(problem.size()));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(constraints, Project)

BOOST_AUTO_TEST_CASE(flags_agree_with_brute_force) {
  constexpr std::array kFormulations{"milpsvm-rl", "svmip1", "linfsvm-rl",
                                     "gsvm1-rl",   "lpsvm",  "svm"};
  std::mt19937_64 random(3);
  for (unsigned trial = 0; trial < 168; ++trial) {
    const std::shared_ptr<Dataset> data = awkward_data(random);
    Options options{kFormulations[trial % 6],
                    std::pow(10.0, static_cast<double>(random() % 4) - 1)};
    const unsigned kinds = 1 + trial / 6 % 7;
    for (std::size_t j = 0; j < data->features() && (kinds & 1U) != 0; j += 1 + random() % 2)
      options.signs.emplace(fmt::format("x{}", j + 1),
                            random() % 3 == 0 ? Sign::NonNegative : Sign::NonPositive);
    if ((kinds & 2U) != 0) options.max_features = random() % 3;
    if ((kinds & 4U) != 0 && has_capped_loss(options)) options.max_outliers = random() % 2;
    const Problem problem(data, options);
    BOOST_TEST_CONTEXT("trial " << trial << " " << options.formulation << " C=" << options.c) {
      const Outcome outcome =
          solve_problem(problem, find_method(trial % 5 == 0 ? "cbc" : "auto"), {});
      const double optimum = constrained_brute_force(problem);
      // The bound on an objective this small is good to fewer digits than a proof needs.
      BOOST_CHECK(outcome.status == Status::Optimal || optimum < 1e-6);
      BOOST_CHECK_LE(outcome.lower_bound().value(), optimum * (1 + 1e-6) + 1e-9);
      check_close(outcome.best.objective, optimum, 2e-4);
      check_close(objective_by_definition(problem, outcome.best.rule), optimum, 2e-4);
      check_obeyed(problem, outcome.best.rule);
    }
  }
}

BOOST_AUTO_TEST_CASE(flags_survive_export_and_decode) {
  for (const char* flags : {"--max-features 1", "--sign x1=+,x2=- -f svmip1", "--max-outliers 1",
                            "-f lpsvm --sign 2=+"}) {
    const double optimum =
        json_of(*this, fmt::format("svmip train t.csv -C 2 {}", flags)).at("objective");
    for (const char* encoding : {"bigm -o m.mps; m=m.mps", "indicator -o m.lp; m=m.lp"}) {
      const nlohmann::json decoded =
          json_of(*this, fmt::format("exec 3>&1 >&2; svmip export t.csv -C 2 {} --encoding {}; "
                                     "svmip solve $m -o m.sol && exec >&3 && svmip decode $m m.sol",
                                     flags, encoding));
      check_close(decoded.at("objective"), optimum);
      BOOST_CHECK(!contains(decoded.dump(), "differs"));
    }
    if (have_program("scip"))
      check_result(json_of(*this, fmt::format("svmip train t.csv -C 2 --solver scip {}", flags)),
                   "optimal", optimum);
  }
}

// A weight of 1e-9 is within every solver's tolerance of 0, and here it is worth whole margins.
// Both classes rise with x1, so under either limit the optimum is that of a single feature.
BOOST_AUTO_TEST_CASE(a_huge_feature_does_not_leak_through_a_limit_on_its_weight) {
  std::vector<std::string> solvers{"auto"};
  if (have_program("scip")) solvers.emplace_back("scip");
  for (const double size : {1e4, 1e6, 1e8, 1e10}) {
    std::mt19937_64 random(1);
    std::normal_distribution<double> noise;
    std::string text = "x1,x2,label\n";
    for (int i = 0, y = 1; i < 20; ++i, y = -y) {
      const double large = size * (y + noise(random));
      text += fmt::format("{},{},{}\n", large, y + noise(random), y);
    }
    write("d.csv", text);
    for (const char* model : {"svm", "lpsvm"}) {
      const auto alone = [&](const char* other) -> double {
        return json_of(*this,
                       fmt::format("svmip train d.csv --scale none -f {} --drop {}", model, other))
            .at("objective");
      };
      const double small_alone = alone("x1");
      for (const auto& [flags, optimum] :
           {std::pair("--sign x1=-", small_alone),
            {"--max-features 0", 20},
            {"--max-features 1", std::min(small_alone, alone("x2"))}}) {
        for (const std::string& solver : solvers) {
          const std::string command =
              fmt::format("svmip train d.csv --scale none -f {} {} --solver {} --time-limit 5",
                          model, flags, solver);
          BOOST_TEST_CONTEXT(size << " " << command) {
            const nlohmann::json result = json_of(*this, command);
            const nlohmann::json& parts = result.at("diagnostics");
            check_close(result.at("objective"),
                        parts.at("regulariser").get<double>() + parts.at("loss").get<double>());
            BOOST_CHECK_GE(result.at("objective").get<double>(), optimum * (1 - 1e-5));
            if (result.at("status") == "optimal" || (size < 1e5 && solver == "auto"))
              check_result(result, "optimal", optimum);
          }
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(without_a_proof_the_objective_is_the_rules_and_no_worse_than_the_hinge_rules) {
  run("svmip generate twonorm -n 200 -d 4 --outliers 0.02 -o g.csv && svmip train g.csv -f lpsvm "
      "-o r.json");
  const nlohmann::json hinge = json_of(*this, "svmip diagnose r.json g.csv -o m.csv");
  const double as_ramp =
      hinge.at("regulariser").get<double>() +
      std::stod(shell("awk -F, 'NR > 1 { sum += $6 > 2 ? 2 : $6 } END { print sum }' m.csv").out);
  const nlohmann::json result =
      json_of(*this, fmt::format("svmip train g.csv --solver heuristic --max-outliers {}",
                                 hinge.at("places").at("outlier").dump()));
  const nlohmann::json& parts = result.at("diagnostics");
  check_close(result.at("objective"),
              parts.at("regulariser").get<double>() + parts.at("loss").get<double>(), 1e-6);
  BOOST_CHECK_LE(result.at("objective").get<double>(), as_ramp * (1 + 1e-5));
}

BOOST_AUTO_TEST_CASE(an_edit_frees_alpha_from_its_box) {
  const Data data({{0, 0}, {1, 1}, {0, 1}, {1, 0}, {0.1, 0}}, {1, 1, -1, -1, 1});
  const Result edited = train(
      data,
      {.formulation = "svm", .c = 0.01, .kernel = KernelType::Rbf, .edit = [](ModelEditor& model) {
         for (const ExampleId id : model.examples()) model.narrow(model.slack(id), {0, 0});
       }});
  BOOST_REQUIRE(edited.status == Status::Optimal);
  check_close(edited.objective.value(),
              train(data, {.formulation = "svm", .kernel = KernelType::Rbf, .margin = Margin::Hard})
                  .objective.value());
  for (const char* flags : {"--max-outliers 0", "--max-outliers 1", "--sign x1=+"}) {
    check_result(
        json_of(*this, fmt::format("svmip train t.csv -C 2 -f svmip2 {}", flags)), "optimal",
        json_of(*this, fmt::format("svmip train t.csv -C 2 -f svmip1 {}", flags)).at("objective"));
  }
}

// Three outliers cost 0.6, and a threshold on b alone fits the rest at almost no cost.
BOOST_AUTO_TEST_CASE(a_vast_bound_on_the_intercept_does_not_hide_the_optimum) {
  write("d.csv",
        "a,b,c,y\n0.002296,8.597e5,0.6584,1\n"
        "-0.001349,-1.076e6,0.3346,-1\n"
        "0.0003362,4.44e5,-1.076,1\n"
        "-0.00254,-2.516e5,0.3185,-1\n"
        "0.003565,-3.535e5,1.173,1\n"
        "-0.002131,-4.695e5,-0.5693,-1\n"
        "0.00368,3.972e5,1.24,1\n"
        "-0.002101,2.645e6,-0.4697,-1\n"
        "0.002029,-5.012e5,1.013,1\n"
        "-0.002127,1.716e6,-0.3897,-1\n");
  check_result(
      json_of(*this, "svmip train d.csv --scale none -f gsvm1-rl -C 0.1 --sign a=- --solver cbc"),
      "optimal", 0.6);
}

// The figure is that of GLPK's exact rational simplex on the exported model.
BOOST_AUTO_TEST_CASE(alpha_pays_for_the_sign_of_a_small_feature) {
  write("d.csv",
        "a,b,c,y\n2548,0.0001286,-0.08049,1\n"
        "-4066,-0.000679,1.89,-1\n"
        "1679,0.0001563,-0.6963,1\n"
        "-1298,0.0001801,0.8079,-1\n"
        "8743,-0.0005752,-2.081,1\n"
        "-6888,-0.001259,-2.425,-1\n"
        "1.257e+04,0.0002766,-2.52,1\n"
        "1452,-0.0003487,-0.4635,-1\n"
        "1.179e+04,0.002862,0.1491,1\n"
        "-3879,-0.001353,0.1058,-1\n");
  const nlohmann::json result =
      json_of(*this, "svmip train d.csv --scale none -f gsvm1 --sign b=-");
  BOOST_CHECK_CLOSE(result.at("objective").get<double>(), 7.778186957e-07, 0.01);
}

BOOST_AUTO_TEST_CASE(svmip2_selects_the_best_feature_whatever_its_size) {
  std::mt19937_64 random(3);
  std::normal_distribution<double> noise;
  for (int trial = 0; trial < 12; ++trial) {
    std::string text = "a,b,y\n";
    for (int i = 0, y = 1; i < 8; ++i, y = -y) {
      const double large = 1e4 * (y + noise(random));
      text += fmt::format("{:.4g},{:.4g},{}\n", large, y + noise(random), y);
    }
    write("d.csv", text);
    const auto without = [&](const char* feature) -> double {
      return json_of(*this,
                     fmt::format("svmip train d.csv --scale none -f svmip1 --drop {}", feature))
          .at("objective");
    };
    const nlohmann::json result = json_of(
        *this,
        "svmip train d.csv --scale none -f svmip2 --max-features 1 --solver cbc --time-limit 2");
    const double optimum = std::min(without("a"), without("b"));
    check_close(result.at("objective"), optimum, 2e-4);
    // A solver's bound that the rule refutes is dropped, and then nothing may be claimed.
    if (result.at("bound").is_null()) {
      BOOST_CHECK_EQUAL(result.at("status"), "feasible");
    } else {
      BOOST_CHECK_LE(result.at("bound").get<double>(), optimum * (1 + 1e-4) + 1e-9);
    }
  }
}

BOOST_AUTO_TEST_CASE(another_solvers_tiny_optimum_gets_a_proof_of_our_own) {
  register_solver({"outsider", [](const SolverTask&) {
                     return SolverAnswer{Status::Optimal, {1e-6, 1e-6, 0, 0, 0}};
                   }});
  const Result result = train(Data({{-1e6}, {1e6}}, {0, 1}, {}, Scaling::None),
                              {.formulation = "lpsvm"}, {.solver = "outsider"});
  BOOST_CHECK(result.status == Status::Optimal && result.proof == Proof::Checked);
  BOOST_CHECK_CLOSE(result.objective.value(), 1e-6, 0.01);
}

BOOST_AUTO_TEST_CASE(impossible_verdicts_on_a_constrained_model_are_refused) {
  for (const char* flags : {"-f lpsvm --sign x1=+", "--max-outliers 2"}) {
    run(fmt::format("svmip export t.csv {} -o m.mps", flags));
    for (const char* verdict : {"Infeasible", "Unbounded"}) {
      write("m.sol", fmt::format("{} - objective value 0.00000000\n", verdict));
      check_refused(*this, "svmip decode m.mps m.sol", 1, "which it is not");
    }
  }
  register_solver(
      {"says-unbounded", [](const SolverTask&) { return SolverAnswer{Status::Unbounded}; }});
  const Result result = train(Data({{-1}, {1}}, {0, 1}),
                              {.formulation = "lpsvm", .signs = {{"x1", Sign::NonNegative}}},
                              {.solver = "says-unbounded"});
  BOOST_CHECK(result.status == Status::Feasible);
}

BOOST_AUTO_TEST_CASE(flags_that_cannot_apply_are_refused) {
  for (const auto& [flags, part] :
       {std::pair("--sign x1", "FEATURE=+"),
        {"--sign x9=+", "x9"},
        {"-f svm --kernel rbf --max-features 1", "linear"},
        {"-f svm --max-outliers 1", "the ramp or the 0-1 loss"},
        {"--max-outliers 1 -f gsvm1-rl --solver spatial", "--solver auto"}}) {
    check_refused(*this, fmt::format("svmip train t.csv {}", flags), 2, part);
  }
  check_refused(*this, "printf '1,a\\n2,b\\n' | svmip train - --margin hard --sign x1=-", 3,
                "no rule obeys");
}

// With w held at 50 the far examples need an M of thousands, far beyond the free problem's.
BOOST_AUTO_TEST_CASE(big_m_holds_where_an_edit_forbids_the_usual_rules) {
  const Data data({{-1}, {1}, {-40}, {60}}, {0, 1, 1, 0});
  const Options steep{.edit = [](ModelEditor& model) {
    model.add_row({"steep", 50}, {{model.weight(0), 1}});
  }};
  const Result result = train(data, steep);
  BOOST_CHECK(result.status == Status::Optimal);
  check_close(result.objective.value(), 54);
  const GeneratedModel generated(data, steep);
  check_close(generated.decode(solve_any(generated.model(), {}, {}).point).objective.value(), 54);
}

BOOST_AUTO_TEST_CASE(an_edit_that_leaves_no_valid_big_m_says_what_it_needs) {
  const Data data({{-1}, {1}, {2}}, {0, 1, 1});
  const Options far{.edit = [](ModelEditor& model) {
    model.add_row({"far", 1000}, {{model.intercept(), 1}});
  }};
  check_contains(error_of([&] { GeneratedModel(data, far); }), "bound it with narrow()");
  check_close(train(data, far).objective.value(), 2);
  const auto refusal = [&](const std::function<void(ModelEditor&)>& edit) {
    return error_of([&] { train(data, {.formulation = "lpsvm", .edit = edit}); });
  };
  check_contains(refusal([](ModelEditor& model) { model.add_column({"b"}); }), "already has");
  check_contains(refusal([](ModelEditor& model) { model.add_column({"a b"}); }), "misread");
  check_contains(refusal([](ModelEditor& model) { model.narrow(model.outlier(ExampleId{1}), {}); }),
                 "have outliers to constrain");
  check_contains(refusal([](ModelEditor& model) { model.narrow(model.slack(ExampleId{9}), {}); }),
                 "no example 9");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
