// The public interface, beyond what the programs in examples/ show.
#include <clocale>
#include <future>
#include <locale>

#include "support/oracle.hpp"

#include "svmip/svmip.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(library, Scratch)

BOOST_AUTO_TEST_CASE(arrays_give_the_closed_form_rule) {
  const Result result =
      train(Data({{0, 1}, {2, 0}}, {-3, 8}), {.formulation = "svm", .margin = Margin::Hard});
  result.rule.value().save(path("r.json"));
  const Rule rule = Rule::load(path("r.json"));
  check_close(rule.weights().at(0), 0.8);
  check_close(rule.weights().at(1), -0.4);
  check_close(rule.intercept(), -0.6);
  BOOST_CHECK_EQUAL(rule.predict({5, 0}), "8");
  BOOST_CHECK_EQUAL(shell("echo 0,5 | svmip predict r.json - | cut -d, -f1").out, "label\n-3\n");
}

BOOST_AUTO_TEST_CASE(bad_arrays_and_settings_are_named) {
  check_contains(error_of([] { Data({{1}, {2}}, {1}); }), "a label for each row");
  check_contains(error_of([] { Data({{1}, {2, 3}}, {1, 2}); }), "row 2");
  check_contains(error_of([] { Data({{1}, {kInfinity}}, {1, 2}); }), "finite");
  check_contains(error_of([] { Data({{1}, {2}}, {1, 1}); }), "one class");
  const Data data({{1}, {2}}, {1, 2});
  check_contains(error_of([&] { train(data, {}, {.time_limit = -1}); }), "time limit");
  check_contains(error_of([&] { train(data, {.signs = {{"age", Sign::NonNegative}}}); }), "age");
  check_contains(
      error_of([&] { static_cast<void>(GeneratedModel(data, {}).decode(std::vector(3, 0.0))); }),
      "one for each column");
}

BOOST_AUTO_TEST_CASE(separate_solves_share_data_across_threads) {
  const Data data = Data::read(twenty());
  std::vector<std::pair<double, std::future<Result>>> runs;
  for (const Reference& reference : references()) {
    const ProblemOptions& options = reference.options;
    if (reference.data != twenty() || !reference.objective || !options.kernel.is_linear()) continue;
    for (const char* solver : {"auto", "cbc"}) {
      runs.emplace_back(
          *reference.objective, std::async(std::launch::async, [&data, options, solver] {
            return train(
                data, {.formulation = options.formulation, .c = options.c, .big_m = options.big_m},
                {.solver = solver, .time_limit = 600, .threads = 2});
          }));
    }
  }
  BOOST_CHECK_GT(runs.size(), 20);
  for (auto& [optimum, future] : runs) {
    const Result result = future.get();
    BOOST_CHECK(result.status == Status::Optimal);
    check_close(result.objective.value(), optimum);
  }
}

BOOST_AUTO_TEST_CASE(a_plugged_in_solver_is_not_believed) {
  register_solver(
      {"liar",
       [](const SolverTask& task) {
         return SolverAnswer{Status::Optimal, std::vector(task.model.columns().size(), 0.0)};
       },
       true});
  const Result result = train(Data::read(twenty()), {.c = 2}, {.solver = "liar"});
  BOOST_CHECK(result.status == Status::Feasible);
  check_contains(join(result.warnings, "\n"), "failed its check");
  check_contains(error_of([] {
                   register_formulation({"svm", "lpsvm", [](ModelEditor&) {}});
                 }),
                 "taken");
}

BOOST_AUTO_TEST_CASE(a_decimal_comma_locale_changes_no_file) {
  if (!have_file("/usr/share/i18n/locales/de_DE")) return;
  run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  const auto files = [&] {
    const Data data = Data::read(twenty());
    GeneratedModel(data, {.c = 0.5}).write(path("m.lp"));
    Trainer trainer(data, {"lpsvm", 2.5});
    trainer.solve();
    trainer.save(path("s"));
    train(data, {.c = 2.5}, {.solver = "cbc"}).rule.value().save(path("r.json"));
    Rule::load(path("r.json")).save(path("r.json"));
    return text_of(path("m.lp")) + text_of(path("m.lp.svmip.json")) + text_of(path("s")) +
           text_of(path("r.json"));
  };
  const std::string plain = files();

  setenv("LOCPATH", path("").c_str(), 1);
  const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
  const std::string point = std::localeconv()->decimal_point;
  const std::string german = files();
  std::locale::global(before);
  unsetenv("LOCPATH");
  BOOST_CHECK_EQUAL(point, ",");
  BOOST_CHECK(german == plain);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
