#pragma once

#include <benchjudge/io/detail/formats/google/google_rows.hpp>
#include <benchjudge/io/detail/formats/harness_csv.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace benchjudge::detail {

inline bool is_google_csv_header(std::string_view line) {
  if (line.size() < 34 || line.find('_') == std::string_view::npos) return false;
  const std::string lower = ascii_lower(line);
  return has_part(lower, "real_time") && has_part(lower, "cpu_time") &&
         has_part(lower, "iterations") && has_part(lower, "name") && !has_part(lower, "\":") &&
         (has_part(lower, "time_unit") || has_part(lower, "bytes_per_second"));
}

/// Each header starts a process. The console's context lines may come before it.
class google_csv_reader {
 public:
  explicit google_csv_reader(reading& in) : in_(&in), rows_(in), csv_(in, is_google_csv_header) {}

  void read() {
    find_decimal_mark(csv_);
    google_context context;
    for (bool after_header = false; csv_.next();) {
      if (csv_.kind == harness_csv::line_kind::header) {
        rows_.finish();
        after_header = true;
      } else if (csv_.kind == harness_csv::line_kind::row) {
        if (std::exchange(after_header, false)) rows_.set_context(context);
        add_row(csv_.line.data());
      } else {
        read_google_context_line(csv_.line, context);
      }
    }
    rows_.finish();
  }

 private:
  static bool is_text(std::string_view title) {
    return title.empty() || is_one_of(title, "name time_unit label error_occurred error_message");
  }

  void find_decimal_mark(harness_csv csv) {
    while (csv.next()) {
      for (std::size_t i = 0; csv.kind == harness_csv::line_kind::row && i < csv.cells.size();
           ++i) {
        const auto number =
            is_text(csv.titles[i]) ? std::nullopt : split_typed_number(csv.cells[i]);
        if (number) mark_.observe(*number, csv.line.data());
      }
    }
    mark_.decide(*in_, csv.separator == ';');
  }

  std::optional<double> number(std::string_view text, const char* at) {
    if (text.empty()) return std::nullopt;
    return mark_.plain_value_of(*in_, text, at);
  }

  void add_row(const char* at) {
    row_.reset(at);
    row_.name = csv_.cell("name");
    if (row_.name.empty()) in_->fail(at, "the row has no name");
    row_.iterations = number(csv_.cell("iterations"), at);
    row_.message = csv_.cell("error_message");
    const bool is_complexity = has_suffix(row_.name, "_BigO") || has_suffix(row_.name, "_RMS");
    if (equal_ignoring_case(csv_.cell("error_occurred"), "true")) {
      row_.result = google_row::outcome::failed;
    } else if (!csv_.cell("error_occurred").empty() && csv_.cell("real_time").empty()) {
      row_.result = google_row::outcome::skipped;
    } else if (!(is_complexity && !row_.iterations) &&
               !(has_suffix(row_.name, "_cv") && csv_.cell("time_unit").empty())) {
      read_figures(at);
    }
    rows_.add(row_);
  }

  void read_figures(const char* at) {
    const bool has_unit =
        std::any_of(csv_.titles.begin(), csv_.titles.end(),
                    [](std::string_view title) { return equal_ignoring_case(title, "time_unit"); });
    if (!has_unit && !std::exchange(assumed_unit_, true)) {
      in_->remark(at, "times without a time_unit were read as nanoseconds");
    }
    const unit_scale unit = parse_unit(has_unit ? csv_.cell("time_unit") : "ns");
    if (unit.base != "s") in_->fail(at, "unknown time_unit " + excerpt(csv_.cell("time_unit")));
    if (const auto time = number(csv_.cell("real_time"), at)) row_.real_time = unit.to_base(*time);
    if (const auto time = number(csv_.cell("cpu_time"), at)) row_.cpu_time = unit.to_base(*time);
    for (std::size_t i = 0; i < csv_.cells.size(); ++i) {
      if (is_text(csv_.titles[i]) || is_one_of(csv_.titles[i], "iterations real_time cpu_time"))
        continue;
      if (!split_typed_number(csv_.cells[i])) continue;
      std::string_view name = csv_.titles[i];
      for (const std::string_view rate : {"bytes_per_second", "items_per_second"}) {
        if (equal_ignoring_case(name, rate)) name = rate;
      }
      row_.counters.push_back({name, *number(csv_.cells[i], at)});
    }
  }

  reading* in_;
  google_rows rows_;
  google_row row_;
  harness_csv csv_;
  decimal_mark mark_;
  bool assumed_unit_ = false;
};

inline void read_google_csv(reading& in) { google_csv_reader(in).read(); }

}  // namespace benchjudge::detail
