#include "svmip/report/contour.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace svmip {
namespace {

/// Between two nodes of the grid, the lower first.
using Edge = std::pair<std::size_t, std::size_t>;
using Links = std::multimap<Edge, Edge>;

/// Follows the links from an edge for as long as they go, and uses them up.
std::vector<Edge> follow(Links& links, Edge from) {
  std::vector<Edge> path{from};
  for (auto link = links.find(from); link != links.end(); link = links.find(from)) {
    const Edge to = link->second;
    links.erase(link);
    const auto [first, last] = links.equal_range(to);
    links.erase(std::find_if(first, last, [&](const auto& back) { return back.second == from; }));
    path.push_back(from = to);
  }
  return path;
}

}  // namespace

Surface::Surface(const Interval& x, const Interval& y, std::size_t cells,
                 const std::function<double(Point)>& function)
    : x_(x), y_(y), side_(cells + 1) {
  for (std::size_t node = 0; node < side_ * side_; ++node)
    values_.push_back(function(corner(node)));
}

Point Surface::corner(std::size_t node) const {
  const auto along = [&](const Interval& range, std::size_t step) {
    return range.lower +
           (range.upper - range.lower) * static_cast<double>(step) / static_cast<double>(side_ - 1);
  };
  return {along(x_, node % side_), along(y_, node / side_)};
}

std::vector<std::vector<Point>> Surface::contours(double level) const {
  Links links;
  for (std::size_t node = 0; node + side_ < values_.size(); ++node) {
    if (node % side_ == side_ - 1) continue;
    const std::array<std::size_t, 5> around{node, node + 1, node + 1 + side_, node + side_, node};
    std::vector<Edge> crossed;
    for (std::size_t k = 0; k < 4; ++k) {
      if ((values_[around[k]] > level) != (values_[around[k + 1]] > level))
        crossed.emplace_back(std::minmax(around[k], around[k + 1]));
    }
    for (std::size_t k = 0; k < crossed.size(); ++k) links.emplace(crossed[k], crossed[k ^ 1U]);
  }

  std::vector<std::vector<Point>> lines;
  while (!links.empty()) {
    const Edge start = links.begin()->first;
    std::vector<Edge> path = follow(links, start);
    std::ranges::reverse(path);
    path.pop_back();
    std::ranges::copy(follow(links, start), std::back_inserter(path));
    std::vector<Point>& line = lines.emplace_back();
    for (const auto& [a, b] : path) {
      const double share = (level - values_[a]) / (values_[b] - values_[a]);
      line.push_back({corner(a).x + share * (corner(b).x - corner(a).x),
                      corner(a).y + share * (corner(b).y - corner(a).y)});
    }
  }
  return lines;
}

}  // namespace svmip
