#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/plan.hpp"

namespace svmip::test {
namespace {

/// Each stage with its share of the time, "?" if it may be skipped, and "!" if it drops its bound.
std::string outline(const Plan& plan) {
  std::vector<std::string> words;
  for (const Stage& stage : plan.stages) {
    std::string& word = words.emplace_back(stage.name);
    if (stage.when != When::First && stage.when != When::Running) word += "?";
    if (!stage.keeps_bound) word += "!";
    if (stage.share < 1) word += fmt::format(" {}", stage.share);
    if (stage.most_seconds < kInfinity) word += fmt::format(" {}s", stage.most_seconds);
    if (stage.inner) word += fmt::format(" ({})", outline(*stage.inner));
  }
  return join(words, ", ");
}

std::string outline_for(const Options& options, std::string_view method, std::size_t examples = 40,
                        std::size_t features = 3) {
  const Problem problem(std::make_shared<Dataset>(generate_twonorm({examples, features})), options);
  return outline(plan(problem, find_method(method)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(plans)

BOOST_AUTO_TEST_CASE(each_kind_of_problem_has_its_stages) {
  struct Row {
    Options options;
    std::string method;
    std::string stages;
  };
  const Options signed_ramp{.signs = {{"x1", Sign::NonNegative}}};
  const std::vector<Row> table{
      {{}, "auto", "brief multistart 0.6, spatial search?, cbc?, improve?"},
      {{}, "spatial", "brief multistart 0.6, spatial search?, improve?"},
      {{}, "cbc", "multistart! 0.6, cbc, improve?"},
      {{}, "heuristic", "multistart!"},
      {{.big_m = 10}, "auto", "brief multistart 0.6, spatial search?, cbc?, improve?"},
      {{.big_m = 1}, "auto", "multistart 0.6, cbc?, improve?"},
      {{"svmip2", 1, KernelType::Rbf},
       "auto",
       "brief multistart 0.6, spatial search?, cbc?, improve?"},
      {{"gsvm1-rl", 1, KernelType::Rbf}, "auto", "multistart 0.6, cbc?, improve?"},
      {{"svmip2", 1, KernelType::Polynomial, 1, 2},
       "spatial",
       "in the kernel's coordinates (brief multistart 0.6, spatial search?, improve?)"},
      {{"svm"}, "auto", "direct fit, clp"},
      {{"svm"}, "direct", "direct fit"},
      {{"svm"}, "clp", "direct fit!, clp"},
      {{.formulation = "lpsvm", .max_features = 1},
       "auto",
       "forward selection 0.6, without constraints? 0.3 (direct fit, clp), constrained start? 0.5, "
       "subset search, cbc?"},
      {{.max_features = 1},
       "spatial",
       "forward selection 0.6, without constraints? 0.3 (multistart!), constrained start? 0.5, "
       "without budgets? 0.25 0.2s (brief multistart 0.6, spatial search?, improve?), subset "
       "search"},
      {signed_ramp, "heuristic",
       "multistart!, without constraints?! 0.3 (multistart!), constrained start?!"},
      {{.formulation = "lpsvm", .edit = [](ModelEditor&) {}},
       "auto",
       "without constraints? 0.3 (direct fit, clp), constrained start?, clp?"}};
  for (const Row& row : table) BOOST_CHECK_EQUAL(outline_for(row.options, row.method), row.stages);
}

BOOST_AUTO_TEST_CASE(the_size_of_the_data_changes_the_effort) {
  BOOST_CHECK_EQUAL(outline_for({"svm"}, "auto", 2000), "direct fit, clp?");
  BOOST_CHECK_EQUAL(outline_for({}, "spatial", 40, 12),
                    "multistart 0.6, spatial search?, improve?");
}

BOOST_AUTO_TEST_CASE(a_method_that_cannot_take_the_problem_is_refused) {
  check_contains(error_of([] { outline_for({"svm"}, "spatial"); }), "spatial takes the ramp");
  check_contains(error_of([] { outline_for({}, "direct"); }), "direct takes svm");
  check_contains(error_of([] { outline_for({}, "clp"); }), "MILP");
}

BOOST_AUTO_TEST_CASE(nothing_is_trusted_by_default) {
  static_assert(!std::is_constructible_v<Bound, double> && !std::is_default_constructible_v<Bound>);
  BOOST_CHECK(Outcome{.status = Status::Infeasible}.proof() == Proof::Solver);
  const Solver boastful{
      "boastful", {}, [](const Model&, std::span<const double>, const SolveOptions&) {
        return SolveResult{.status = Status::Infeasible, .backing = Backing::Checked};
      }};
  BOOST_CHECK(boastful.solve({}, {}, {}).proof() == Proof::Solver);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
