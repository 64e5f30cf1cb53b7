#include <algorithm>
#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {

ExitCode run_generate(const Arguments& arguments) {
  if (arguments.topic != "twonorm")
    throw InputError("unknown family '{}'; the only one is twonorm", excerpt(arguments.topic));
  if (arguments.json && !arguments.output)
    throw InputError("with --json the data needs a file; add -o");
  const Dataset data = generate_twonorm(arguments.twonorm);
  OutputFile out(arguments.output.value_or("-"));
  for (std::size_t j = 0; j < data.features(); ++j) out << fmt::format("x{},", j + 1);
  out << "label\n";
  std::vector<double> values(data.features());
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::ranges::fill(values, 0.0);
    data.x.row(i).add_to(values, 1);
    for (const double value : values) out << value << ",";
    out << data.y[i] << "\n";
  }
  out.commit();
  if (arguments.json)
    print_json(
        {{"data", *arguments.output}, {"examples", data.size()}, {"features", data.features()}});
  return ExitCode::Done;
}

}  // namespace svmip::cli
