#include "build/links.hpp"

#include <benchjudge/core/error.hpp>

#include <fmt/format.h>

#include <vector>

#include "build/cache.hpp"

namespace benchjudge::cli {
namespace {

struct copied_place {
  fs::path original;
  fs::path copy;
};

std::vector<fs::path> links_under(const fs::path& place) {
  std::vector<fs::path> links;
  if (!fs::is_directory(place)) return links;
  for (const fs::directory_entry& each : fs::recursive_directory_iterator(place)) {
    if (each.is_symlink()) links.push_back(each);
  }
  return links;
}

/// The copies keep their times, so that an old product among them does not look up to date.
void copy_with_times(const fs::path& original, const fs::path& copy) {
  const auto copy_one = [](const fs::directory_entry& from, const fs::path& to) {
    if (from.is_symlink()) return fs::copy_symlink(from, to);
    if (from.is_directory()) fs::create_directory(to);
    if (!from.is_regular_file()) return;
    fs::copy_file(from, to);
    fs::last_write_time(to, from.last_write_time());
  };
  copy_one(fs::directory_entry(original), copy);
  if (!fs::is_directory(original)) return;
  for (const fs::directory_entry& each : fs::recursive_directory_iterator(original)) {
    copy_one(each, copy / each.path().lexically_relative(original));
  }
}

}  // namespace

void contain_links(const fs::path& tree, const fs::path& checkout, double most_bytes) {
  std::vector<copied_place> places{{checkout, tree}};
  // A copy may bring further links, and so joins the list.
  for (std::size_t i = 0; i < places.size(); ++i) {
    const copied_place place = places[i];
    for (const fs::path& link : links_under(place.copy)) {
      const fs::path text = fs::read_symlink(link);
      if (path_under(place.copy, link.parent_path() / text)) continue;
      const fs::path from = place.original / link.parent_path().lexically_relative(place.copy);
      const fs::path target = fs::weakly_canonical(from / text);
      if (fs::is_other(target)) continue;  // Such as /dev/null.
      fs::remove(link);
      const auto known = std::find_if(places.begin(), places.end(), [&](const copied_place& each) {
        return path_under(each.original, target).has_value();
      });
      if (known != places.end()) {
        const fs::path ours = known->copy / target.lexically_relative(known->original);
        fs::create_symlink(ours.lexically_normal().lexically_relative(link.parent_path()), link);
      } else if (fs::exists(target)) {
        if (path_under(target, tree) || (most_bytes -= bytes_under(target)) < 0) {
          throw error(fmt::format(
              "the link {} leads out of the repository, to {}. A build could write through it, and "
              "it is too large to copy. Raise --cache-size, or remove the link and give the "
              "command that path.",
              link.lexically_relative(tree).string(), target.string()));
        }
        copy_with_times(target, link);
        places.push_back({target, link});
      }
    }
  }
}

}  // namespace benchjudge::cli
