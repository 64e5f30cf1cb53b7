#include "running.hpp"

namespace svmip::python {
namespace {

/// Ctrl-C is answered either by a rule that says it was interrupted, or by KeyboardInterrupt.
nb::object record_unless_lost(const Result& result, const Run& run) {
  if (!result.rule || result.stopped != Stopped::Interrupted) run.raise_if_interrupted();
  return record_with_rule(result);
}

nb::object train_on(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  const auto keeping = keywords.take<CheckpointOptions>();
  Run run(keywords);
  const Result result = run([&](const Settings& settings) {
    return train(Data::from_frame(held.frame, columns), options, settings, keeping);
  });
  return record_unless_lost(result, run);
}

nb::object tune_on(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  const auto grids = keywords.take<TuneOptions>();
  Run run(keywords);
  const auto [tuning, result] = run([&](const Settings& settings) {
    const Data data = Data::from_frame(held.frame, columns);
    Settings quiet = settings;
    quiet.progress = {};
    Tuning tried = tune(data, options, grids, quiet);
    std::optional<Result> trained;
    if (tried.best) {
      const Candidate& best = tried.candidates[*tried.best];
      trained = train(data.with(best.scale, best.class_weight), best.options, settings);
    }
    return std::pair(std::move(tried), std::move(trained));
  });
  run.raise_if_interrupted();
  if (!result)
    throw SolverError(
        "no candidate gave a rule in every fold; train with the same options says why");
  nb::object record = record_with_rule(*result);
  record["tuning"] = nb::module_::import_("json").attr("loads")(to_json(tuning));
  return record;
}

nb::object scorecard_on(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  const auto card = keywords.take<ScorecardOptions>();
  Run run(keywords);
  const Result result = run([&](const Settings& settings) {
    return scorecard(Data::from_frame(held.frame, columns), options, card, settings);
  });
  return record_unless_lost(result, run);
}

nb::object export_from(const HeldFrame& held, const Path& path, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  const ExportOptions output = keywords.take(ExportOptions{path});
  const Export made = Run(keywords)([&](const Settings& settings) {
    const Data data = Data::from_frame(held.frame, columns);
    Export written = export_model(data, options, output, settings);
    written.notices.insert(written.notices.begin(), data.notices().begin(), data.notices().end());
    return written;
  });
  return record_of(made);
}

nb::object decode_from(const Path& model, const Path& solution, const nb::dict& given) {
  const auto options = Keywords(given).take<DecodeOptions>();
  return record_with_rule(without_gil([&] { return decode(model, solution, options); }));
}

nb::object suspects_in(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto [found, notices] = Run(keywords)([&](const Settings& settings) {
    const Data data = Data::from_frame(held.frame, columns);
    return std::pair(find_suspects(data, settings), data.notices());
  });
  return record_of(
      notices, {{"id", array_of(found.ranked, [](const Suspect& each) { return number(each.id); })},
                {"score", array_of(found.ranked, &Suspect::score)},
                {"expected", nb::cast(found.expected)}});
}

Trainer trainer_on(const HeldFrame& held, const nb::dict& given) {
  Keywords keywords(given);
  const auto columns = keywords.take<Columns>();
  const auto options = keywords.take<Options>();
  keywords.finish();
  return without_gil([&] { return Trainer(Data::from_frame(held.frame, columns), options); });
}

nb::object add_to(Trainer& trainer, const HeldFrame& held) {
  const Changed changed = trainer.add_frame(held.frame);
  return record_of(changed.notices, {{"ids", list_of(changed.added, number)}});
}

void remove_from(Trainer& trainer, const std::vector<std::int64_t>& numbers) {
  std::vector<ExampleId> ids;
  ids.reserve(numbers.size());
  for (const std::int64_t each : numbers) ids.push_back(ExampleId{each});
  trainer.remove_all(ids);
}

nb::object solve_with(Trainer& trainer, const nb::dict& given) {
  Keywords keywords(given);
  Run run(keywords);
  const Result result = run([&](const Settings& settings) {
    trainer.solve(settings);
    return trainer.result();
  });
  return record_unless_lost(result, run);
}

}  // namespace

nb::object record_with_rule(const Result& result) {
  return record_of(result, {{"rule", nb::cast(result.rule, nb::rv_policy::copy)},
                            {"diagnosis", nb::cast(result.diagnosis, nb::rv_policy::copy)}});
}

void bind_training(nb::module_& module) {
  module.def("train", train_on);
  module.def("tune", tune_on);
  module.def("scorecard", scorecard_on);
  module.def("export", export_from);
  module.def("decode", decode_from);
  module.def("suspects", suspects_in);
  nb::class_<Trainer>(module, "Trainer")
      .def_static("start", trainer_on)
      .def_static("load", [](const Path& path) { return Trainer::load(path); })
      .def(
          "save", [](const Trainer& trainer, const Path& path) { trainer.save(path); },
          nb::call_guard<nb::gil_scoped_release>())
      .def("add", add_to)
      .def("remove", remove_from)
      .def("size", &Trainer::size)
      .def("solve", solve_with);
}

}  // namespace svmip::python
