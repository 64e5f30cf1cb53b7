// Re-optimising through the library, against fresh solves of the same examples.
#include <random>

#include "support/support.hpp"
#include "svmip/svmip.hpp"

namespace svmip::test {
namespace {

struct Stream {
  std::size_t examples = 40;
  std::size_t features = 3;
  double distance = 1;  // Between the classes' means, in each of the first three features.
  int classes = 2;
  double density = 1;
};

/// A trainer under random changes, and a plain copy of its examples.
class Mirror {
 public:
  Mirror(const Stream& stream, Options options, unsigned seed)
      : stream_(stream),
        options_(std::move(options)),
        random_(seed),
        trainer_(first_data(), options_) {}

  void change() {
    const std::size_t i = random_() % rows_.size();
    const bool grow = random_() % (2 * stream_.examples) >= rows_.size();
    if (grow || std::ranges::count(labels_, labels_[i]) == 1) {
      draw(static_cast<int>(random_() % static_cast<unsigned>(stream_.classes)));
      ids_.push_back(trainer_.add(rows_.back(), labels_.back(), weights_.back()));
      return;
    }
    trainer_.remove(ids_[i]);
    const auto erase = [&](auto& values) {
      values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
    };
    erase(rows_);
    erase(labels_);
    erase(weights_);
    erase(ids_);
  }

  /// Solves both ways, and compares.
  Update check(const std::string& fresh_solver) {
    Update update = trainer_.solve({.gap = 1e-7});
    const Result fresh =
        train(Data(rows_, labels_, weights_), options_, {.solver = fresh_solver, .gap = 1e-7});
    BOOST_REQUIRE_EQUAL(update.objective.has_value(), fresh.objective.has_value());
    if (fresh.objective) {
      BOOST_CHECK(update.status == Status::Optimal);
      check_close(update.objective.value(), *fresh.objective, 1e-6);
    } else {
      BOOST_CHECK(update.status == fresh.status);
    }
    return update;
  }

  std::map<Restart, int> run(int steps, const std::string& fresh_solver) {
    std::map<Restart, int> restarts;
    for (int step = 0; step <= steps; ++step) {
      BOOST_TEST_CONTEXT(options_.formulation << ", step " << step) {
        ++restarts[check(fresh_solver).restart];
      }
      change();
    }
    return restarts;
  }

  Trainer& trainer() { return trainer_; }

 private:
  void draw(int label) {
    std::vector<double>& x = rows_.emplace_back(stream_.features);
    for (std::size_t j = 0; j < x.size(); ++j) {
      if (std::bernoulli_distribution(stream_.density)(random_))
        x[j] = std::normal_distribution(j < 3 ? stream_.distance * label : 0.0)(random_);
    }
    labels_.push_back(label);
    weights_.push_back(random_() % 4 == 0 ? 2.5 : 1);
  }

  Data first_data() {
    for (int i = 0; std::cmp_less(i, stream_.examples); ++i) {
      draw(i % stream_.classes);
      ids_.push_back(ExampleId{i + 1});
    }
    return {rows_, labels_, weights_};
  }

  Stream stream_;
  Options options_;
  std::mt19937_64 random_;
  std::vector<std::vector<double>> rows_;
  std::vector<int> labels_;
  std::vector<double> weights_;
  std::vector<ExampleId> ids_;
  Trainer trainer_;
};

constexpr std::array kNorms{"svm", "lpsvm", "linfsvm"};

Data line_of_six() { return {{{-9}, {-2}, {-1}, {1}, {2}, {9}}, {0, 0, 0, 1, 1, 1}}; }

}  // namespace

BOOST_AUTO_TEST_SUITE(trainer)

BOOST_AUTO_TEST_CASE(a_thousand_changes_match_fresh_solves) {
  for (const char* name : kNorms) {
    std::map<Restart, int> restarts = Mirror({}, {name}, 1).run(1000, "clp");
    BOOST_CHECK_GT(restarts[Restart::Skipped], 200);
    BOOST_CHECK_GT(restarts[Restart::Warm], 200);
    BOOST_CHECK_LT(restarts[Restart::Cold], 10);
  }
}

BOOST_AUTO_TEST_CASE(the_margin_follows_separability) {
  for (const char* name : kNorms) {
    for (const Margin margin : {Margin::Auto, Margin::Hard})
      Mirror({.examples = 12, .features = 2, .distance = 1.8},
             {.formulation = name, .margin = margin}, 2)
          .run(200, "clp");

    // The hard margin needs w = 1, and the soft one at this C is cheaper.
    Trainer trainer(line_of_six(), {.formulation = name, .c = 0.01, .margin = Margin::Auto});
    const double hard = std::string_view(name) == "svm" ? 0.5 : 1;
    check_close(trainer.solve().objective.value(), hard);
    const ExampleId stray = trainer.add({3}, 0);
    BOOST_CHECK_LT(trainer.solve().objective.value(), 0.1);
    trainer.remove(stray);
    check_close(trainer.solve().objective.value(), hard);
  }
}

BOOST_AUTO_TEST_CASE(large_wide_and_many_class_data_match_too) {
  for (const char* name : kNorms) {
    Mirror({.examples = 2500, .features = 4}, {name}, 3)
        .run(12, std::string_view(name) == "svm" ? "direct" : "clp");
    Mirror({.examples = 60, .features = 120, .density = 0.1}, {name}, 4).run(15, "clp");
    Mirror({.classes = 3}, {name}, 5).run(40, "clp");
  }
  Mirror({.examples = 2100, .features = 300, .density = 0.03}, {"svm", 0.1}, 6).run(4, "direct");
  Mirror({.examples = 20}, {"svm", 3, KernelType::Rbf}, 7).run(80, "clp");
}

BOOST_AUTO_TEST_CASE(every_other_formulation_matches) {
  for (const char* name : {"gsvm1", "gsvm2", "rsvm", "svmip1", "svmip2", "milpsvm-rl", "linfsvm-rl",
                           "gsvm1-rl", "gsvm2-rl", "rsvm-rl"}) {
    const double c = contains(name, "rsvm") ? 0.2 : 4;
    std::map<Restart, int> restarts =
        Mirror({.examples = 9, .features = 2}, {name, c}, 8).run(30, "cbc");
    if (contains(name, "gsvm") || contains(name, "rsvm"))
      BOOST_CHECK_EQUAL(restarts[Restart::Skipped], 0);
  }
  Mirror({.examples = 10}, {"gsvm1", 2, KernelType::Rbf}, 9).run(20, "clp");
  Mirror({.examples = 8}, {"svmip2", 2, KernelType::Rbf}, 9).run(12, "cbc");
  Mirror({.examples = 10}, {.c = 2, .max_features = 1}, 9).run(10, "cbc");
}

BOOST_AUTO_TEST_CASE(the_ramp_loss_skips_only_what_cannot_matter) {
  Trainer trainer(line_of_six(), {.c = 1});
  const ExampleId outlier = trainer.add({-20}, 1);
  // The objective is about to fall to a third, and the gap that is left must still be small beside
  // it.
  check_close(trainer.solve({.gap = 1e-5}).objective.value(), 3);
  const ExampleId safe = trainer.add({30}, 1);
  trainer.remove(outlier);
  const Update skipped = trainer.solve();
  BOOST_CHECK(skipped.restart == Restart::Skipped && skipped.status == Status::Optimal);
  check_close(skipped.objective.value(), 1);
  trainer.remove(safe);
  BOOST_CHECK(trainer.solve().restart != Restart::Skipped);
}

BOOST_AUTO_TEST_CASE(batches_and_saved_state_carry_on) {
  const Scratch scratch;
  for (const char* name : {"svm", "lpsvm", "milpsvm-rl", "gsvm1"}) {
    Mirror mirror({.examples = 20, .features = 2}, {name}, 10);
    for (int step = 0; step < 15; ++step) {
      for (int k = 0; k < step % 4; ++k) mirror.change();
      if (step % 3 != 0) mirror.trainer().solve({.gap = 1e-7});
      mirror.trainer().save(scratch.path(name));
      mirror.trainer() = Trainer::load(scratch.path(name));
      mirror.check("auto");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_refused_call_changes_nothing) {
  Trainer trainer(line_of_six(), {"lpsvm"});
  const double before = trainer.solve().objective.value();
  check_contains(error_of([&] {
                   trainer.remove_all({ExampleId{3}, ExampleId{7}});
                 }),
                 "no example has the id 7");
  check_contains(error_of([&] {
                   trainer.remove_all({ExampleId{1}, ExampleId{2}, ExampleId{3}});
                 }),
                 "with no example");
  check_contains(error_of([&] { trainer.add_all({{0}, {1, 2}}, {0, 1}); }), "2 values");
  check_contains(error_of([&] { trainer.add({0}, 5); }), "new label");
  check_contains(error_of([&] { trainer.add({NAN}, 1); }), "finite");
  BOOST_CHECK_EQUAL(trainer.size(), 6);
  BOOST_CHECK_EQUAL(trainer.result().objective.value(), before);
  BOOST_CHECK(trainer.add_all({{5}, {6}}, {1, 1}) == (std::vector{ExampleId{7}, ExampleId{8}}));
  check_contains(error_of([&] { static_cast<void>(trainer.result()); }), "call solve()");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
