// What svmip tells its user. It is data, so that each front end can name the options in its own
// way.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace svmip {

/// Turns an option's name in this library, such as "time_limit", into a front end's word for it.
using OptionNamer = std::function<std::string(std::string_view)>;

/// A sentence that may mention options.
class Message {
 public:
  Message() = default;
  /// In `format`, an option's name stands between backticks. The arguments are only ever text,
  /// unless they are messages themselves.
  template <typename... Args>
  explicit Message(fmt::format_string<Args...> format, Args&&... args)
      : marked_(fmt::vformat(mark(view_of(format)), fmt::make_format_args(args...))) {}

  /// Just the name of an option.
  static Message naming(std::string_view option) { return Message("`{}`", option); }

  /// With no `namer`, each option keeps its backticks.
  [[nodiscard]] std::string text(const OptionNamer& namer = {}) const;
  /// The options that it concerns, in the order in which it mentions them.
  [[nodiscard]] std::vector<std::string> options() const;
  bool operator==(const Message&) const = default;

 private:
  friend struct fmt::formatter<Message>;
  static std::string mark(fmt::string_view format);
  template <typename Format>
  static fmt::string_view view_of(const Format& format) {
#if FMT_VERSION >= 100000
    return format.get();
#else
    return format;
#endif
  }

  std::string marked_;  // Each option stands between two null characters, which no path can hold.
};

/// Something that the user should know, though the work went on.
struct Notice {
  template <typename... Args>
  Notice(std::string_view kind, fmt::format_string<Args...> format, Args&&... args)
      : code(kind), message(format, std::forward<Args>(args)...) {}

  std::string code;  ///< Such as "constant-rule". Unlike the wording, it never changes.
  Message message;
};

/// The library collects notices, and its caller shows them.
using NoticeList = std::vector<Notice>;

std::vector<std::string> texts_of(const NoticeList& notices, const OptionNamer& namer = {});

/// "1 row", "2 rows"
std::string count_of(std::size_t count, std::string_view noun);

/// The words as one command that a POSIX shell reads back as these words.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace svmip

/// For one message within another.
template <>
struct fmt::formatter<svmip::Message> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const svmip::Message& message, format_context& context) {
    return fmt::format_to(context.out(), "{}", message.marked_);
  }
};
