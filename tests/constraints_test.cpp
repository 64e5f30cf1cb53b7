// --sign, --max-features, --max-outliers and the model editor.
#include <bit>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/formulate/svm_model.hpp"
#include "svmip/solve/in_process.hpp"
#include "svmip/svmip.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

/// The optimum with these outliers and features, as a continuous model with no big-M.
double optimum_with(const Problem& problem, unsigned outliers, unsigned features) {
  const SvmModel svm(problem.unconstrained().with_loss(Loss::Hinge));
  Model model = svm.model();
  for (std::size_t j = 0; j < problem.data().features(); ++j) {
    Column& w = model.column(svm.weight(j));
    if (((features >> j) & 1U) == 0) w.lower = w.upper = 0;
  }
  for (const auto& [j, sign] : problem.options().constraints.signs) {
    Column& w = model.column(svm.weight(j));
    (sign == Sign::NonNegative ? w.lower : w.upper) = 0;
  }
  for (std::size_t i = 0; i < problem.size() && problem.loss() == Loss::Ramp; ++i) {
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
  const Constraints& limits = problem.options().constraints;
  const std::size_t d = problem.data().features();
  double best = kInfinity;
  for (unsigned features = 0; features < 1U << d; ++features) {
    if (std::cmp_not_equal(std::popcount(features), std::min(d, limits.max_features.value_or(d))))
      continue;
    for (unsigned outliers = 0;
         outliers < (problem.loss() == Loss::Ramp ? 1U << problem.size() : 1); ++outliers) {
      const int count = std::popcount(outliers);
      if (std::cmp_less_equal(count, limits.max_outliers.value_or(problem.size())) &&
          2 * count * std::ranges::min(problem.costs()) < best)
        best = std::min(best, optimum_with(problem, outliers, features));
    }
  }
  return best;
}

void check_obeyed(const Problem& problem, const Coefficients& rule) {
  const Constraints& limits = problem.options().constraints;
  for (const auto& [j, sign] : limits.signs)
    BOOST_CHECK(sign == Sign::NonNegative ? rule.w[j] >= 0 : rule.w[j] <= 0);
  BOOST_CHECK_LE(std::ranges::count_if(rule.w, std::identity{}),
                 limits.max_features.value_or(rule.w.size()));
  BOOST_CHECK_LE(
      std::ranges::count_if(problem.margins(rule), [](double m) { return is_outlier(1 - m); }),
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
    ProblemOptions options{kFormulations[trial % 6],
                           std::pow(10.0, static_cast<double>(random() % 4) - 1)};
    const unsigned kinds = 1 + trial / 6 % 7;
    for (std::size_t j = 0; j < data->features() && (kinds & 1U) != 0; j += 1 + random() % 2)
      options.constraints.signs.emplace_back(
          j, random() % 3 == 0 ? Sign::NonNegative : Sign::NonPositive);
    if ((kinds & 2U) != 0) options.constraints.max_features = random() % 3;
    if ((kinds & 4U) != 0 && has_ramp_loss(options))
      options.constraints.max_outliers = random() % 2;
    const Problem problem(data, options);
    BOOST_TEST_CONTEXT("trial " << trial << " " << options.formulation << " C=" << options.c) {
      const Outcome outcome =
          solve_problem(problem, find_method(trial % 5 == 0 ? "cbc" : "auto"), {});
      const double optimum = constrained_brute_force(problem);
      // The bound on an objective this small is good to fewer digits than a proof needs.
      BOOST_CHECK(outcome.status == Status::Optimal || optimum < 1e-6);
      BOOST_CHECK_LE(outcome.bound.value(), optimum * (1 + 1e-6) + 1e-9);
      check_close(outcome.best.objective, optimum, 2e-4);
      check_close(problem.objective(outcome.best.rule), optimum, 2e-4);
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

BOOST_AUTO_TEST_CASE(flags_that_cannot_apply_are_refused) {
  for (const auto& [flags, part] : {std::pair("--sign x1", "FEATURE=+"),
                                    {"--sign x9=+", "x9"},
                                    {"-f svm --kernel rbf --max-features 1", "linear"},
                                    {"-f svm --max-outliers 1", "ramp loss"},
                                    {"--max-outliers 1 --solver spatial", "--solver auto"}}) {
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
                 "ramp loss");
  check_contains(refusal([](ModelEditor& model) { model.narrow(model.slack(ExampleId{9}), {}); }),
                 "no example 9");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
