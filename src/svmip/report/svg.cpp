#include "svmip/report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace svmip {
namespace {

constexpr double kLeft = 66;
constexpr double kLeftOfNames = 190;
constexpr double kLegendRow = 20;
/// A little over the mean width of a character.
constexpr double kCharacter = 6.7;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

struct Tick {
  double value;
  std::string text;
};

/// Multiples of 1, 2 or 5 times a power of ten, at most about `most` of them.
std::vector<Tick> ticks(const Axis& axis, double most) {
  std::vector<Tick> found;
  found.reserve(axis.names.size());
  for (const std::string& name : axis.names)
    found.push_back({static_cast<double>(found.size()), escape_short(name, 26)});
  if (!found.empty()) return found;

  const auto [lower, upper] = axis.range;
  const double least = std::max((upper - lower) / most, axis.whole_numbers ? 1 : 1e-300);
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  const double step = power * (least <= power       ? 1
                               : least <= 2 * power ? 2
                               : least <= 5 * power ? 5
                                                    : 10);
  const double digits = std::log10(std::max(std::abs(lower), std::abs(upper)) / power) + 2;
  for (int k = 0; k <= 2 * most; ++k) {
    const double value = (std::ceil(lower / step) + k) * step + 0.0;
    if (value > upper) break;
    std::string text =
        fmt::format("{:.{}g}", value, static_cast<int>(std::clamp(digits, 6.0, 15.0)));
    found.push_back({value, value < 0 ? text.replace(0, 1, "−") : text});
  }
  return found;
}

std::string stroked(const std::string& path, const Stroke& stroke) {
  return fmt::format(
      R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>)", path,
      stroke.colour, stroke.width, stroke.dashes);
}

std::string outline(Point at, const Marker& marker) {
  const double r = marker.radius;
  if (marker.shape == Shape::Triangle)
    return fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}h{:.1f}z", at.x, at.y - 1.3 * r, 1.2 * r,
                       2.1 * r, -2.4 * r);
  if (marker.shape == Shape::Square)
    return fmt::format("M{:.1f} {:.1f}h{}v{}h{}z", at.x - r, at.y - r, 2 * r, 2 * r, -2 * r);
  return fmt::format("M{:.1f} {:.1f}a{} {} 0 1 0 .01 0z", at.x, at.y - r, r, r);
}

std::string marked(const std::string& path, const Marker& marker) {
  if (marker.shape == Shape::Ring) return stroked(path, {marker.colour, 0.9});
  return fmt::format(R"(<path d="{}" fill="{}" fill-opacity=".8"/>)", path, marker.colour);
}

std::string label(Point at, std::string_view anchor, std::string_view escaped) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at.x, at.y,
                     anchor, escaped);
}

}  // namespace

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\'':
        escaped += "&#39;";
        break;
      default:
        escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

std::string escape_short(std::string_view text, std::size_t most) {
  for (std::size_t end = 0, characters = 0; end < text.size(); ++end) {
    if (starts_character(text[end]) && ++characters > most)
      return escape(text.substr(0, end)) + "…";
  }
  return escape(text);
}

Interval with_padding(const Interval& range, double share) {
  const double size = std::max(std::abs(range.lower), std::abs(range.upper));
  const double length = range.upper - range.lower;
  const double room = length > 1e-9 * size ? share * length : size > 0 ? size / 2 : 1;
  return {range.lower - room, range.upper + room};
}

Plot::Plot(Axis x, Axis y, double height)
    : x_(std::move(x)),
      y_(std::move(y)),
      height_(height),
      left_(y_.names.empty() ? kLeft : kLeftOfNames),
      width_(kWidth + kLeft - left_) {}

Point Plot::pixel(Point point) const {
  const auto share = [](double value, const Interval& range) {
    return std::clamp((value - range.lower) / (range.upper - range.lower), -100.0, 100.0);
  };
  return {width_ * share(point.x, x_.range), height_ * (1 - share(point.y, y_.range))};
}

void Plot::line(std::span<const Point> points, const Stroke& stroke) {
  std::string path;
  for (const Point point : points)
    path +=
        fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', pixel(point).x, pixel(point).y);
  if (!path.empty()) marks_ += stroked(path, stroke);
}

void Plot::box(const Interval& x, const Interval& y, std::string_view colour) {
  const Point low = pixel({x.lower, y.lower});
  const Point high = pixel({x.upper, y.upper});
  marks_ += fmt::format(R"(<path d="M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z" fill="{}"/>)", low.x,
                        low.y, high.x, high.y, low.x, colour);
}

void Plot::mark(std::span<const Point> points, const Marker& marker) {
  std::string path;
  for (const Point point : points) path += outline(pixel(point), marker);
  if (!path.empty()) marks_ += marked(path, marker);
}

void Plot::rule_at(double x) {
  line(std::vector<Point>{{x, y_.range.lower}, {x, y_.range.upper}}, {kGrey, 0.8, "3 3"});
}

void Plot::add_to_legend(const std::string& symbol, std::string_view text) {
  constexpr std::size_t kLongest = 40;
  const auto characters =
      std::min<std::size_t>(std::ranges::count_if(text, starts_character), kLongest);
  const double width = 42 + kCharacter * static_cast<double>(characters);
  if (legend_.empty() || legend_end_.x + width > width_ + 20)
    legend_end_ = {0, legend_end_.y + kLegendRow};
  legend_ += fmt::format(R"x(<g transform="translate({:.0f} {})">{}{}</g>)x", left_ + legend_end_.x,
                         legend_end_.y - 8, symbol,
                         label({27, 4.5}, "start", escape_short(text, kLongest)));
  legend_end_.x += width;
}

void Plot::explain(const Stroke& stroke, std::string_view text) {
  add_to_legend(stroked("M0 0h22", stroke), text);
}

void Plot::explain(const Marker& marker, std::string_view text) {
  add_to_legend(marked(outline({14, 0}, {marker.shape, marker.colour, 4.5}), marker), text);
}

std::string Plot::axes() const {
  std::string path = fmt::format("M0 0H{}V{}H0z", width_, height_);
  std::string text;
  for (const Tick& tick : ticks(x_, 10)) {
    const double x = pixel({tick.value, 0}).x;
    path += fmt::format("M{:.1f} {}v5", x, height_);
    text += label({x, height_ + 19}, "middle", tick.text);
  }
  for (const Tick& tick : ticks(y_, std::max(3.0, height_ / 45))) {
    const double y = pixel({0, tick.value}).y;
    path += fmt::format("M0 {:.1f}h-5", y);
    text += label({-8, y + 4.5}, "end", tick.text);
  }
  return fmt::format(R"x({}{}{}<g transform="rotate(-90)">{}</g>)x", stroked(path, {kInk, 0.8}),
                     text, label({width_ / 2, height_ + 40}, "middle", escape_short(x_.label, 80)),
                     label({-height_ / 2, 14 - left_}, "middle", escape_short(y_.label, 60)));
}

std::string Plot::svg(std::string_view title) const {
  const double top = legend_end_.y + 10;
  const double bottom = x_.label.empty() ? 26 : 48;
  // The inner svg element clips the marks to the axes.
  return fmt::format(
      R"x(<svg viewBox="0 0 {} {}" role="img" font-family="Helvetica,Arial,sans-serif" font-size="13" fill="{}">)x"
      R"x(<title>{}</title><rect width="100%" height="100%" fill="#fff"/>{}<g transform="translate({} {})">)x"
      R"x(<svg width="{}" height="{}">{}</svg>{}</g></svg>)x"
      "\n",
      kLeft + kWidth + 24, top + height_ + bottom, kInk, escape(title), legend_, left_, top, width_,
      height_, marks_, axes());
}

}  // namespace svmip
