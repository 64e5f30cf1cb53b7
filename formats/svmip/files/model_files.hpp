#pragma once

#include <array>

#include "svmip/modelfile/model_file.hpp"
#include "svmip/text/input_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {

struct ModelFormatInfo {
  std::string_view name;  ///< Also the extension.
  ModelFormat format;
  std::string_view summary;
  ModelFile (*read)(InputFile&);
  void (*write)(const Model&, std::span<const std::string> comments, OutputFile&);
};

const std::array<ModelFormatInfo, 2>& model_formats();
const ModelFormatInfo& format_info(ModelFormat format);

/// The format that a name ending in .mps or .lp, with or without .gz, asks for.
ModelFormat format_to_write(const std::string& path);

/// Reads MPS or LP, told apart by the extension or else by content.
ModelFile read_model(const std::string& path);

/// Refuses, by name, a file that holds more than its Model does, or that may be cut off or mean
/// several things.
void require_complete(const ModelFile& file);

/// Writes the model as it is; see make_portable for one that did not come from a formulation.
void write_model(const Model& model, const std::string& path, const Sources& sources = {},
                 std::span<const std::string> comments = {});

}  // namespace svmip
