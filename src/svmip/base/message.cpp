#include "svmip/base/message.hpp"

#include <algorithm>

namespace svmip {

std::string Message::mark(fmt::string_view format) {
  std::string marked(format.data(), format.size());
  std::ranges::replace(marked, '`', '\0');
  return marked;
}

std::string Message::text(const OptionNamer& namer) const {
  std::string text;
  for (std::size_t start = 0, part = 0; start <= marked_.size(); ++part) {
    const std::size_t end = std::min(marked_.find('\0', start), marked_.size());
    const std::string piece = marked_.substr(start, end - start);
    text += part % 2 == 0 ? piece : namer ? namer(piece) : fmt::format("`{}`", piece);
    start = end + 1;
  }
  return text;
}

std::vector<std::string> Message::options() const {
  std::vector<std::string> names;
  static_cast<void>(text([&](std::string_view name) { return names.emplace_back(name); }));
  return names;
}

std::vector<std::string> texts_of(const NoticeList& notices, const OptionNamer& namer) {
  std::vector<std::string> texts;
  texts.reserve(notices.size());
  for (const Notice& notice : notices) texts.push_back(notice.message.text(namer));
  return texts;
}

}  // namespace svmip
