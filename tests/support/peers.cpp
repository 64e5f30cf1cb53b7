#include "peers.hpp"

#include <sstream>

#include "svmip/files/model_files.hpp"
#include "svmip/modelfile/portable.hpp"

namespace svmip::test {

Model small_model(std::mt19937_64& random, const ModelShape& shape) {
  const auto whole = [&](int least, int most) {
    return static_cast<double>(least + static_cast<int>(random() % (most - least + 1)));
  };
  Model model;
  model.header().sense = random() % 2 == 0 ? Sense::Minimise : Sense::Maximise;
  for (std::size_t j = 0; j < shape.columns; ++j) {
    Column column{fmt::format("x{}", j), random() % 2 == 0 ? 0 : whole(-4, 0), whole(1, 9),
                  whole(-5, 5)};
    if (!shape.bounded && random() % 2 == 0) column.upper = kInfinity;
    if (!shape.bounded && random() % 4 == 0) column.lower = -kInfinity;
    if (shape.integers && random() % 3 != 0) column.domain = Domain::Integer;
    const bool semi = shape.sets && random() % 4 == 0;
    if (semi) column.lower = whole(1, 3);
    model.add_column(column);
    if (semi) model.make_semi(column_at(j));
  }
  for (std::size_t i = 0; i < shape.rows; ++i) {
    std::vector<Term> terms(2 + random() % 3);
    for (Term& term : terms) term = {column_at(random() % shape.columns), whole(-6, 6)};
    const double side = whole(-9, 9);
    const std::array<Interval, 6> sides{{{.lower = side},
                                         {.upper = side},
                                         {.lower = side},
                                         {.upper = side},
                                         {side, side},
                                         {side, side + 2}}};
    const auto [lower, upper] = sides[random() % sides.size()];
    const RowId row = model.add_row({fmt::format("r{}", i), lower, upper}, terms);
    if (shape.sets && random() % 6 == 0) {
      const ColumnId on =
          model.add_column({fmt::format("z{}", i), 0, 1, whole(-5, 5), Domain::Integer});
      model.add_indicator({row, on, static_cast<int>(random() % 2)});
    }
  }
  for (int k = 0; shape.sets && k < 2; ++k) {
    OrderedSet set{fmt::format("set{}", k), random() % 2 == 0 ? SosType::One : SosType::Two, {}};
    for (std::size_t j = 0; j < shape.columns; ++j) {
      if (random() % 2 == 0)
        set.members.push_back({column_at(j), whole(0, 9) + 0.01 * static_cast<double>(j)});
    }
    if (set.members.size() > 1) model.add_set(set);
  }
  return model;
}

std::vector<PeerAnswer> ask_scip(const Scratch& scratch, const std::vector<std::string>& files) {
  // Dual reductions would leave "infeasible or unbounded".
  std::string script =
      "set misc allowstrongdualreds FALSE\nset misc allowweakdualreds FALSE\nset limits time 10\n";
  for (const std::string& file : files) script += fmt::format("read {}\noptimize\n", file);
  scratch.write("batch.txt", script + "quit\n");
  std::istringstream log(scratch.shell("scip -b batch.txt").out);
  std::vector<PeerAnswer> answers;
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with("SCIP Status"))
      answers.push_back({line.substr(line.find('[') + 1, line.find(']') - line.find('[') - 1), {}});
    if (line.starts_with("Primal Bound") && answers.back().status == "optimal solution found")
      answers.back().objective = std::stod(line.substr(line.find(':') + 1));
  }
  BOOST_REQUIRE_EQUAL(answers.size(), files.size());
  return answers;
}

std::vector<PeerAnswer> ask_scip(const Scratch& scratch, const std::vector<Model>& models) {
  std::vector<std::string> files;
  for (const Model& model : models) {
    NoticeList unseen;
    files.push_back(fmt::format("peer{}.lp", files.size()));
    write_model(make_portable(model, ModelFormat::Lp, unseen), scratch.path(files.back()));
  }
  return ask_scip(scratch, files);
}

}  // namespace svmip::test
