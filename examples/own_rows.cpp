// Adds rows and a column to a generated model, then solves it, and exports it as own_rows.lp.
// Given a solution file for that model, it decodes it instead.
#include <iostream>
#include <svmip/svmip.hpp>

namespace {

/// Example 7 must not be given up, and a difference between the two weights costs 0.5 a unit.
void edit(svmip::ModelEditor& model) {
  model.narrow(model.outlier(svmip::ExampleId{7}), {0, 0});
  const svmip::ColumnId spread = model.add_column({.name = "spread", .cost = 0.5});
  model.add_row({.name = "above", .lower = 0},
                {{spread, 1}, {model.weight(0), -1}, {model.weight(1), 1}});
  model.add_row({.name = "below", .lower = 0},
                {{spread, 1}, {model.weight(0), 1}, {model.weight(1), -1}});
}

int show(const svmip::Result& result) {
  if (!result.objective) return 1;
  std::cout << "objective " << *result.objective << ", spread " << result.added_columns.at("spread")
            << '\n';
  return 0;
}

}  // namespace

int main(int count, char** words) try {
  if (count > 1) return show(svmip::decode("own_rows.lp", words[1]));
  const svmip::Data data({{0, 1}, {1, 2}, {0, 3}, {3, 0}, {4, 1}, {3, 1}, {-1, 2}},
                         {-1, -1, -1, 1, 1, 1, 1});
  const svmip::Options options{.formulation = "milpsvm-rl", .c = 1, .edit = edit};
  svmip::GeneratedModel(data, options).write("own_rows.lp");
  return show(svmip::train(data, options));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
