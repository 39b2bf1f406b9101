#pragma once

#include <benchjudge/io/detail/formats/catch2/catch2_cases.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/xml_reader.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// Catch2's XML reporter, versions 2 and 3. It gives a mean and a deviation, and no samples.
namespace benchjudge::detail {

/// The next root element; null when there is none.
inline const char* find_catch2_root(std::string_view text) {
  for (std::size_t found = 0; (found = text.find("<Catch", found)) != std::string_view::npos;
       found += 6) {
    const std::string_view rest = text.substr(found + 6);
    if (has_prefix(rest, "2TestRun") || has_prefix(rest, " ") || has_prefix(rest, ">")) {
      return text.data() + found;
    }
  }
  return nullptr;
}

inline bool is_catch2_line(std::string_view line) { return find_catch2_root(line) != nullptr; }

/// After this tag the program dies, so the tags that follow do not nest.
inline bool is_catch2_crash(const xml_reader& xml) { return xml.opens("FatalErrorCondition"); }

class catch2_reader {
 public:
  /// `xml` is at the root.
  catch2_reader(reading& in, xml_reader& xml)
      : in_(&in), xml_(&xml), cases_(in, xml["catch2-version"], xml["name"]) {}

  void read() {
    xml_reader& xml = *xml_;
    while (!is_catch2_crash(xml) && xml.next()) {
      if (xml.opens("TestCase") || xml.opens("Section")) {
        path_.push_back(xml["name"]);
      } else if (xml.closes("TestCase") || xml.closes("Section")) {
        if (!path_.empty()) path_.pop_back();
      } else if (xml.opens("BenchmarkResults")) {
        read_benchmark();
      } else if (xml.opens("Skip") && !path_.empty()) {
        in_->skip_benchmark(xml.at(), path_.back(), {});
      } else if (xml.opens("OverallResult") && !path_.empty()) {
        cases_.end_case(path_.front(), xml["success"] == "false" ? xml.at() : nullptr);
      }
    }
    if (is_catch2_crash(xml)) in_->add_unfinished(xml.at(), xml.text());
  }

 private:
  void read_benchmark() {
    xml_reader& xml = *xml_;
    const origin from = cases_.benchmark(path_, xml["name"], xml.at());
    const std::string_view count = xml["samples"];
    // Numbers follow the program's locale, which shows in those that have a fraction.
    decimal_mark mark;
    const auto number = [&](std::string_view text) {
      return mark.plain_value_of(*in_, text, xml.at());
    };
    const std::string_view resolution = xml["clockResolution"];
    reported_summary summary;
    std::optional<std::string_view> failure;
    while (xml.next() && !xml.closes("BenchmarkResults")) {
      if (is_catch2_crash(xml)) return cases_.add_failure(from, xml.text());
      if (xml.opens("failed")) failure = xml["message"];
      if (xml.opens("mean")) {
        const std::string_view level = xml["ci"];
        if (has_decimal_comma(level.size() > 1 ? level : resolution, xml["value"]))
          mark.use_comma();
        summary.mean = number(xml["value"]) / 1e9;
        if (!count.empty()) summary.count = to_count(number(count));
      }
      if (xml.opens("standardDeviation")) {
        summary.deviation = catch2_deviation(number(xml["value"]) / 1e9, summary.count);
      }
    }
    if (failure) return cases_.add_failure(from, *failure);
    cases_.add_summary(from, summary);
  }

  /// `ungrouped` is under a thousand, so any mark in it is the decimal one.
  static bool has_decimal_comma(std::string_view ungrouped, std::string_view value) {
    if (has_part(ungrouped, ",") || has_part(ungrouped, ".")) return has_part(ungrouped, ",");
    const std::size_t last = value.find_last_of(".,");
    return last != std::string_view::npos && value[last] == ',' && value.size() - last != 4;
  }

  reading* in_;
  xml_reader* xml_;
  catch2_cases cases_;
  std::vector<std::string_view> path_;
};

inline void read_catch2(reading& in) {
  std::string_view rest = in.text();
  while (const char* const root = find_catch2_root(rest)) {
    xml_reader extent(in.input(), root);
    while (extent.next() && !is_catch2_crash(extent)) {
    }
    if (in.begin_document(text_between(root, extent.position()))) {
      xml_reader xml(in.input(), root);
      xml.next();
      catch2_reader(in, xml).read();
    }
    rest = text_between(extent.position(), end_of(rest));
  }
}

}  // namespace benchjudge::detail
