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
  check_contains(error_of([&] { train(data, {}, {.time_limit = -1}); }), "`time_limit`");
  check_contains(error_of([&] { train(data, {.signs = {{"age", Sign::NonNegative}}}); }), "age");
  check_contains(
      error_of([&] { static_cast<void>(GeneratedModel(data, {}).decode(std::vector(3, 0.0))); }),
      "one for each column");
}

BOOST_AUTO_TEST_CASE(dense_and_sparse_views_train_and_predict_alike) {
  const std::vector<double> dense{0, 1, 0, 1, 2, 0, 4, 0, 0, 5, 1, 0, 0, 9, 0, 1, 8, 0};
  const std::vector<double> values{1, 1, 2, 4, 5, 1, 9, 1, 8};
  const std::vector<std::int32_t> indices{1, 0, 1, 0, 0, 1, 1, 0, 1};
  const std::vector<std::int32_t> starts{0, 1, 3, 4, 6, 7, 9};
  const std::vector<int> labels{1, 1, 2, 2, 3, 3};
  const std::vector<double> weights{1, 2, 1, 1, 3, 1};
  const MatrixView sparse = CsrView{values, indices, starts, 3};
  for (const Scaling scale : {Scaling::None, Scaling::Standard}) {
    const Result first =
        train(Data::from(DenseView{dense, 3}, labels, weights, scale), {"svm", 10});
    const Result second = train(Data::from(sparse, labels, weights, scale), {"svm", 10});
    check_close(second.objective.value(), first.objective.value(), 1e-7);
    BOOST_CHECK(second.rule.value().feature_names() == first.rule.value().feature_names());
    const Predictions predictions = first.rule.value().predict_all(sparse);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const auto scores = std::span(predictions.scores).subspan(3 * i, 3);
      BOOST_CHECK_EQUAL(predictions.rows.at(i).class_index + 1, labels[i]);
      BOOST_CHECK_EQUAL(std::ranges::max_element(scores) - scores.begin() + 1, labels[i]);
    }
    const Diagnosis diagnosis(second.rule.value(), sparse, {"1", "1", "2", "2", "3", "1"});
    check_close(diagnosis.figures().accuracy, 5.0 / 6);
  }
  check_contains(error_of([&] {
                   Data::from(CsrView{values, indices, starts, 1}, labels);
                 }),
                 "row 1");
  check_contains(error_of([&] {
                   Data::from(CsrView{values, indices, indices, 3}, labels);
                 }),
                 "inconsistent");
  check_contains(error_of([&] { Data::from(DenseView{dense, 4}, labels); }), "rows of 4");
}

BOOST_AUTO_TEST_CASE(messages_name_options_and_leave_the_users_text_alone) {
  const Data data({{0, 5}, {2, 9}}, {1, 2});
  const Notice notice = train(data, {.gamma = 2}).notices.at(0);
  BOOST_CHECK_EQUAL(notice.code, "option-unused");
  BOOST_CHECK((notice.message.options() == std::vector<std::string>{"gamma", "kernel"}));
  try {
    train(data, {.signs = {{"`c`", Sign::NonNegative}}});
    BOOST_FAIL("an unknown feature was taken");
  } catch (const InputError& error) {
    BOOST_CHECK(error.message().options() == std::vector<std::string>{"signs"});
    check_contains(
        error.message().text([](std::string_view name) { return fmt::format("<{}>", name); }),
        "<signs> `c`: no such feature");
  }
  check_contains(shell("svmip train absent.csv --json").out, R"("error_code":"bad-file")");
}

BOOST_AUTO_TEST_CASE(a_program_can_tune_export_solve_decode_and_audit) {
  const Data data = Data::read(twenty());
  const Tuning tuning = tune(data, {}, {.grid = {1e-4, 2}, .folds = 4});
  for (const auto& candidate : tuning.candidates)
    BOOST_CHECK_LE(candidate.score.accuracy.value(),
                   tuning.candidates.at(tuning.best.value()).score.accuracy.value());
  const Options& chosen = tuning.candidates.back().options;
  BOOST_CHECK_EQUAL(chosen.c, 2);
  std::size_t reports = 0;
  check_close(
      train(data, chosen, {.progress = [&](const Progress&) { ++reports; }}).objective.value(),
      23.71311);
  BOOST_CHECK_GT(reports, 0U);

  BOOST_CHECK_EQUAL(export_model(data, chosen, {path("m.mps"), {}, "cbc", 1}).size.integers, 20U);
  BOOST_CHECK_EQUAL(convert(path("m.mps"), path("m.lp")).size.kind, "MILP");
  solve(path("m.lp")).save(path("m.sol"));
  BOOST_CHECK_EQUAL(audit(path("m.mps"), {.solution = path("m.sol")}).errors, 0U);
  const Result result = decode(path("m.mps"), path("m.sol"));
  check_close(result.objective.value(), 23.71311);
  result.diagnosis.value().save_report(path("r.html"));
  check_contains(text_of(path("r.html")), "milpsvm-rl on m.mps");
  BOOST_CHECK_THROW(tune(data, {}, {.folds = 0}), InputError);
}

BOOST_AUTO_TEST_CASE(separate_solves_share_data_across_threads) {
  const Data data = Data::read(twenty());
  std::vector<std::pair<double, std::future<Result>>> runs;
  for (const Reference& reference : references()) {
    const Options& options = reference.options;
    if (reference.data != twenty() || !reference.objective || options.kernel != KernelType::Linear)
      continue;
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

BOOST_AUTO_TEST_CASE(a_frame_trains_and_predicts_as_its_file_does) {
  const std::string file = write(
      "f.csv",
      "size,colour,kind,w\n1,red,9,1\n2,,9,2\nNA,blue,10,1\n5,blue,10,1\n4,red,10,3\n0,red,9,1\n");
  const std::array sizes{1.0, 2.0, std::nan(""), 5.0, 4.0, 0.0};
  const std::array colours{1, -1, 0, 0, 1, 1};
  const std::array kinds{0, 0, 1, 1, 1, 0};
  const std::array weights{1.0, 2.0, 1.0, 1.0, 3.0, 1.0};
  Frame frame{
      std::vector<FrameColumn>{{"size", sizes}, {"colour", Categories{colours, {"blue", "red"}}}},
      Categories{kinds, {"9", "10"}}, "kind", weights};
  const Rule from_file =
      train(Data::read(file, {.label = "kind", .weight = "w"}), {.formulation = "svm"})
          .rule.value();
  const Rule from_frame = train(Data::from_frame(frame), {.formulation = "svm"}).rule.value();
  BOOST_CHECK_EQUAL(Rule::from_json(from_frame.to_json()).describe()[0], from_file.describe()[0]);
  BOOST_CHECK(from_file.predict_frame(frame).scores == from_frame.predict_file(file).scores);
  check_close(Diagnosis::of(from_file, frame).figures().loss,
              Diagnosis(from_file, file).figures().loss);
  frame.labels = Categories{kinds, {"10", "9"}};
  BOOST_CHECK((Data::from_frame(frame).classes() == std::vector<std::string>{"10", "9"}));
  frame.labels = Categories{kinds, {"only"}};
  check_contains(error_of([&] { Data::from_frame(frame); }), "has the code 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
