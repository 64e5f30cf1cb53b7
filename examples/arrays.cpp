// Trains from arrays in memory.
#include <iostream>
#include <svmip/svmip.hpp>

int main() try {
  const svmip::Data data({{0, 1}, {1, 2}, {0, 3}, {3, 0}, {4, 1}, {3, 1}, {-9, 9}},
                         {-1, -1, -1, 1, 1, 1, 1});
  const svmip::Result result = svmip::train(data, {.formulation = "milpsvm-rl", .c = 1});
  if (!result.rule) return 1;
  std::cout << "(5, 0) is in class " << result.rule->predict({5, 0}) << '\n';
  for (const svmip::ExampleId id : result.outliers)
    std::cout << "example " << svmip::number(id) << " is an outlier\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
