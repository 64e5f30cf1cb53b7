#include "svmip/files/model_files.hpp"

#include <optional>

#include "svmip/base/strings.hpp"
#include "svmip/lp/reader.hpp"
#include "svmip/lp/writer.hpp"
#include "svmip/mps/reader.hpp"
#include "svmip/mps/writer.hpp"

namespace svmip {
namespace {

std::optional<ModelFormat> format_by_extension(const std::string& path) {
  std::string name = lower_case(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  for (const ModelFormatInfo& info : model_formats()) {
    if (name.ends_with(fmt::format(".{}", info.name))) return info.format;
  }
  return std::nullopt;
}

ModelFormat format_by_content(InputFile& input) {
  const std::string start = lower_case(trim(input.peek(1024)).substr(0, 3));
  return start.starts_with('\\') || start == "min" || start == "max" ? ModelFormat::Lp
                                                                     : ModelFormat::Mps;
}

}  // namespace

const std::array<ModelFormatInfo, 2>& model_formats() {
  static constexpr std::array<ModelFormatInfo, 2> kFormats{
      {{"mps", ModelFormat::Mps, "MPS with quadratics, indicators and SOS; also .mps.gz", read_mps,
        write_mps},
       {"lp", ModelFormat::Lp, "CPLEX LP with quadratics, indicators and SOS; also .lp.gz", read_lp,
        write_lp}}};
  return kFormats;
}

const ModelFormatInfo& format_info(ModelFormat format) {
  return model_formats()[static_cast<std::size_t>(format)];
}

ModelFormat format_to_write(const std::string& path) {
  if (const auto format = format_by_extension(path)) return *format;
  throw FileError(
      "{}: the name does not say which format to write; end it in .mps, .lp, .mps.gz or .lp.gz",
      path);
}

ModelFile read_model(const std::string& path) {
  InputFile input(path);
  if (contains(input.peek(1024).substr(0, 1024), {"\0", 1})) {
    throw FileError(
        "{}: this is not plain text (UTF-16, or an archive other than gzip); save it as plain text",
        path);
  }
  const std::optional<ModelFormat> format = format_by_extension(path);
  ModelFile file = format_info(format ? *format : format_by_content(input)).read(input);
  if (input.compressed()) file.traits.push_back({Trait::Compressed, 0, ""});
  file.sources = input.sources();
  return file;
}

void require_complete(const ModelFile& file) {
  for (const TraitUse& use : file.traits) {
    if (use.trait == Trait::Unsupported) {
      throw FileError(
          "{}:{}: svmip cannot represent {}, and will not drop it; reformulate the model, or give "
          "the file to a solver directly",
          file.path, use.line, use.subject);
    }
    if (use.trait == Trait::DuplicateName) {
      throw FileError("{}:{}: the name '{}' is used twice; rename one of them", file.path, use.line,
                      excerpt(use.subject));
    }
    if (use.trait == Trait::MissingEnd) {
      throw FileError(
          "{}:{}: the file ends without End, so it may be cut off; add End if it is whole",
          file.path, use.line);
    }
  }
}

void write_model(const Model& model, const std::string& path, const Sources& sources,
                 std::span<const std::string> comments) {
  const ModelFormat format = format_to_write(path);
  OutputFile out(path, FileKind::Model, sources);
  format_info(format).write(model, comments, out);
  out.commit();
}

}  // namespace svmip
