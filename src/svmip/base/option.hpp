// An option in the terms of a front end. The program's flags, Python's keywords and the stored
// files all come from the `describe` of each struct of options.
#pragma once

#include <fmt/ranges.h>

#include <cmath>
#include <variant>

#include "svmip/base/error.hpp"
#include "svmip/base/interval.hpp"
#include "svmip/base/options.hpp"

namespace svmip {

using NameGroups = std::vector<std::vector<std::string>>;
using OptionValue = std::variant<bool, double, std::string, std::vector<double>,
                                 std::vector<std::string>, NameGroups>;

/// Throws InputError unless the value is in the range, and whole if it has to be.
void require_in_range(std::string_view option, double value, Interval range, bool whole);

/// A member of a struct of options, which must outlive it.
struct Option {
  /// `form` is the Interval of a number, the Named values of a choice, or a word such as "FILE".
  template <typename Member, typename Form = const char*>
  Option(std::string_view own_name, Member& member, std::string_view own_help,
         const Form& form = "")
      : name(own_name), help(own_help), blank(plain(Member{}, form)) {
    get = [&member, form = std::decay_t<const Form>(form)] {
      return is_set(member) ? std::optional<OptionValue>(plain(member, form)) : std::nullopt;
    };
    set = [own_name, &member, form = std::decay_t<const Form>(form)](const OptionValue& value) {
      assign(own_name, member, std::get<decltype(plain(member, form))>(value), form);
    };
    if constexpr (std::is_same_v<Form, Interval>) {
      shape = "NUMBER";
    } else if constexpr (std::is_convertible_v<Form, std::string>) {
      shape = form;
    } else {
      shape = words_of(form, "|");
    }
  }

  std::string_view name;
  std::string_view help;  ///< With its default in brackets.
  std::string shape;      ///< Of a value, for the help.
  OptionValue blank;      ///< Of the type that it takes and gives.
  std::function<std::optional<OptionValue>()> get;
  std::function<void(const OptionValue&)> set;  ///< Throws InputError for a bad value.

  /// Its value as on a command line. It is empty if it is unset or false.
  [[nodiscard]] std::string text() const;

 private:
  template <typename Names>
  static std::string words_of(const Names& names, std::string_view separator) {
    std::string words;
    for (const auto& each : names)
      words += fmt::format("{}{}", words.empty() ? "" : separator, each.name);
    return words;
  }

  template <typename Member>
  static bool is_set(const Member& member) {
    if constexpr (requires { member.has_value(); }) return member.has_value();
    return true;
  }

  template <typename Member, typename Form>
  static auto plain(const Member& member, const Form& form) {
    if constexpr (requires { member.has_value(); }) {
      return plain(member.value_or(typename Member::value_type{}), form);
    } else if constexpr (
        requires { form.front().name; } && !requires { member.size(); }) {
      return std::string(name_of(form, member));
    } else if constexpr (std::is_same_v<Member, bool> || std::is_same_v<Member, std::string>) {
      return member;
    } else if constexpr (std::is_same_v<Form, Interval> && !requires { member.size(); }) {
      return static_cast<double>(member);
    } else if constexpr (requires { text_of(member); }) {
      return text_of(member);
    } else {
      std::vector<decltype(plain(member.front(), form))> values;
      values.reserve(member.size());
      for (const auto& each : member) values.push_back(plain(each, form));
      return values;
    }
  }

  template <typename Member, typename Value, typename Form>
  static void assign(std::string_view name, Member& member, const Value& value, const Form& form) {
    if constexpr (requires { member.has_value(); }) {
      assign(name, member.emplace(), value, form);
    } else if constexpr (
        requires { form.front().name; } && !requires { member.size(); }) {
      for (const auto& each : form) {
        member = each.value;
        if (each.name == value) return;
        if constexpr (std::is_same_v<Member, char>) {
          if (value == std::string(1, member)) return;
        }
      }
      throw InputError("{} must be one of {}, not '{}'", Message::naming(name),
                       words_of(form, ", "), value);
    } else if constexpr (std::is_same_v<Value, double>) {
      require_in_range(name, value, form, !std::is_floating_point_v<Member>);
      member = static_cast<Member>(value);
    } else if constexpr (std::is_same_v<Member, Value> && !std::is_same_v<Form, Interval>) {
      member = value;
    } else if constexpr (requires { read_text(value, member); }) {
      read_text(value, member);
    } else {
      member.resize(value.size());
      for (std::size_t k = 0; k < value.size(); ++k) assign(name, member[k], value[k], form);
    }
  }

  // The members that have a notation of their own.
  static std::vector<std::string> text_of(const std::map<std::string, Sign>& signs);
  static void read_text(const std::vector<std::string>& entries,
                        std::map<std::string, Sign>& signs);
  static std::string text_of(const Shard& shard);
  static void read_text(const std::string& text, Shard& shard);
};

template <typename Struct>
std::vector<Option> options_in(Struct& options) {
  std::vector<Option> all;
  options.describe([&](auto&&... parts) { all.emplace_back(parts...); });
  return all;
}

/// For a struct that a program has filled in by itself.
template <typename Struct>
void require_in_range(Struct options) {
  options.describe([](std::string_view name, const auto& member, std::string_view /*help*/,
                      const auto&... form) {
    if constexpr (requires {
                    require_in_range(name, std::optional(member).value(), form..., false);
                  }) {
      if (const auto value = std::optional(member)) require_in_range(name, *value, form..., false);
    }
  });
}

}  // namespace svmip
