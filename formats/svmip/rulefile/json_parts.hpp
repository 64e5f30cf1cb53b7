// What the stored formats share. Nothing outside this folder includes it.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "svmip/data/classes.hpp"
#include "svmip/data/kernel.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/rule/specification.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

using Json = nlohmann::ordered_json;

struct StoredFormat {
  std::string_view name;
  int version;
  std::string_view remedy;  ///< For a file that is damaged.

  /// A document with the format's name and version.
  [[nodiscard]] Json start() const;
  /// Checks the name and version, and hands over the document. Any fault becomes an InputError.
  void read(InputFile& input, const std::function<void(const Json&)>& decode) const;
};

/// Within StoredFormat::read, marks the file as damaged unless `holds`.
void expect(bool holds, std::string_view what);

Json or_null(std::optional<double> value);
std::optional<double> number_or_null(const Json& json);

Json to_json(const Kernel& kernel);
Json to_json(const Preprocessing& preprocessing);
Json to_json(const Classes& classes);
Json to_json(const SparseMatrix& matrix);
Json to_json(const ProblemOptions& problem);
Json to_json(const Hint& hint);

Kernel kernel_from(const Json& json);
Preprocessing preprocessing_from(const Json& json, const Classes& classes);
Hint hint_from(const Json& json);
Classes classes_from(const Json& json);
SparseMatrix matrix_from(const Json& json, std::size_t columns);

}  // namespace svmip
