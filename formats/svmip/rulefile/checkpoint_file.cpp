// A line of JSON with the format, the version and a checksum, and then the bytes of the piece.
#include "svmip/rulefile/checkpoint_file.hpp"

#include <filesystem>
#include <random>

#include "svmip/base/archive.hpp"
#include "svmip/base/hash.hpp"
#include "svmip/rulefile/json_parts.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

constexpr StoredFormat kCheckpointFormat{"svmip-checkpoint", 1,
                                         "delete it, and its part is searched again"};

std::uint64_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    sum = mix(sum, word);
  }
  return mix_text(sum, bytes);
}

}  // namespace

void write_piece(const CheckpointPiece& piece, const std::string& path, const Sources& sources) {
  const std::string bytes = bytes_of(piece);
  Json header = kCheckpointFormat.start();
  header["checksum"] = checksum_of(bytes);
  OutputFile file(path, FileKind::Scratch, sources);
  file << header.dump() << "\n" << bytes;
  file.commit();
}

void write_first_piece(const CheckpointPiece& piece, const std::string& path,
                       const Sources& sources) {
  const std::string own = fmt::format("{}.{:08x}.tmp", path, std::random_device()());
  write_piece(piece, own, sources);
  std::error_code failure;
  std::filesystem::create_hard_link(own, path, failure);
  std::filesystem::remove(own);
  if (failure && !std::filesystem::exists(path))
    throw FileError("cannot write {}: {}; use a folder that allows hard links", path,
                    failure.message());
}

CheckpointPiece read_piece(const std::string& path) {
  InputFile input(path);
  const std::string_view text = input.rest();
  const std::size_t end = std::min(text.find('\n'), text.size());
  InputFile header = InputFile::from_text(path, std::string(text.substr(0, end)));
  CheckpointPiece piece;
  kCheckpointFormat.read(header, [&](const Json& document) {
    const std::string_view bytes = text.substr(std::min(end + 1, text.size()));
    const std::uint64_t checksum = checksum_of(bytes);
    expect(document.at("checksum") == checksum, "checksum");
    piece = from_bytes<CheckpointPiece>(bytes);
    piece.checksum = checksum;
  });
  return piece;
}

}  // namespace svmip
