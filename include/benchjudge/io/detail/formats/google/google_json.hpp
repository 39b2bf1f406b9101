#pragma once

#include <benchjudge/io/detail/formats/google/google_rows.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace benchjudge::detail {

/// Reads the "benchmarks" array in one pass, with no allocation for a row.
class google_json_rows {
 public:
  google_json_rows(reading& in, json_reader& json, bool fold_case)
      : in_(&in), json_(&json), fold_case_(fold_case) {}

  google_row& next() {
    row_.reset(json_->position());
    texts_ = {};
    seen_ = 0;
    json_->members([&](std::string_view key) { read_member(key); });
    interpret();
    return row_;
  }

 private:
  enum field : std::size_t {
    name,
    family_index,
    instance_index,
    run_name,
    run_type,
    repetitions,
    repetition_index,
    threads,
    iterations,
    real_time,
    cpu_time,
    time_unit,
    aggregate_name,
    aggregate_unit,
    error_occurred,
    error_message,
    skipped,
    skip_message,
    counter
  };
  static constexpr std::array<std::string_view, counter> keys = {"name",
                                                                 "family_index",
                                                                 "per_family_instance_index",
                                                                 "run_name",
                                                                 "run_type",
                                                                 "repetitions",
                                                                 "repetition_index",
                                                                 "threads",
                                                                 "iterations",
                                                                 "real_time",
                                                                 "cpu_time",
                                                                 "time_unit",
                                                                 "aggregate_name",
                                                                 "aggregate_unit",
                                                                 "error_occurred",
                                                                 "error_message",
                                                                 "skipped",
                                                                 "skip_message"};

  /// A key that the row has had already is a counter of that name.
  std::size_t field_of(std::string_view key) {
    std::size_t found = following_[last_];
    if (found == counter || key != keys[found]) {
      const auto is_key = [&](std::string_view known) {
        return fold_case_ ? equal_ignoring_case(known, key) : known == key;
      };
      found =
          static_cast<std::size_t>(std::find_if(keys.begin(), keys.end(), is_key) - keys.begin());
      following_[last_] = found;
    }
    last_ = found;
    if ((seen_ & (1U << found)) != 0) return counter;
    seen_ |= 1U << found;
    return found;
  }

  void read_member(std::string_view key) {
    const std::size_t found = field_of(key);
    const char first = json_->peek();
    if (found == real_time) {
      row_.real_time = json_->number();
    } else if (found == cpu_time) {
      row_.cpu_time = json_->number();
    } else if (found == counter && first != '"' && first != 't' && first != 'f' && first != '{' &&
               first != '[') {
      row_.counters.push_back({key, json_->number()});
    } else if (found == counter) {
      json_->skip();
    } else if (first == '"') {
      texts_[found] = json_->string();
    } else if (first != 'n' || !json_->null()) {
      texts_[found] = json_->literal();
    }
  }

  void interpret() {
    row_.name = texts_[name];
    row_.typed = !texts_[run_type].empty();
    if (row_.typed && texts_[run_type] != "iteration") interpret_aggregate();
    if (row_.name.empty()) row_.name = texts_[run_name];
    if (row_.name.empty()) in_->fail(row_.at, "the row has no \"name\"");
    row_.family = texts_[family_index];
    row_.instance = texts_[instance_index];
    row_.repetition = texts_[repetition_index];
    row_.iterations = parse_number(texts_[iterations]);
    if (equal_ignoring_case(texts_[error_occurred], "true")) {
      row_.result = google_row::outcome::failed;
      row_.message = texts_[error_message];
    } else if (equal_ignoring_case(texts_[skipped], "true")) {
      row_.result = google_row::outcome::skipped;
      row_.message = texts_[skip_message];
    } else if (row_.real_time) {
      scale_times();
    }
  }

  void interpret_aggregate() {
    if (equal_ignoring_case(texts_[run_type], "iteration")) return;
    const std::size_t mark = row_.name.rfind('_');
    row_.aggregate = texts_[aggregate_name];
    if (row_.aggregate.empty()) row_.aggregate = row_.name.substr(mark + 1);
    if (row_.aggregate.empty() || !equal_ignoring_case(texts_[run_type], "aggregate")) {
      in_->fail(row_.at, "unknown run_type " + excerpt(texts_[run_type]));
    }
    row_.name = texts_[run_name].empty() ? row_.name.substr(0, mark) : texts_[run_name];
    if (texts_[aggregate_unit] != "percentage") return;
    row_.real_time = row_.cpu_time = std::nullopt;
    row_.counters.clear();
  }

  void scale_times() {
    if (texts_[time_unit] != unit_text_ || unit_.base.empty()) {
      // Only the oldest versions, which timed in nothing else, leave the unit out.
      const bool oldest = !row_.typed && unit_text_.empty() && texts_[time_unit].empty();
      unit_text_ = texts_[time_unit];
      unit_ = parse_unit(oldest ? "ns" : unit_text_);
      if (oldest) in_->remark(row_.at, "times without a time_unit were read as nanoseconds");
      if (unit_.base != "s") {
        in_->fail(row_.at, "expected a time_unit such as \"ns\", found " + excerpt(unit_text_));
      }
    }
    row_.real_time = unit_.to_base(*row_.real_time);
    if (row_.cpu_time) row_.cpu_time = unit_.to_base(*row_.cpu_time);
  }

  reading* in_;
  json_reader* json_;
  bool fold_case_;
  google_row row_;
  std::array<std::string_view, counter> texts_;
  /// The field that came after each field the last time.
  std::array<std::size_t, counter + 1> following_{};
  std::size_t last_ = counter;
  unsigned seen_ = 0;
  std::string_view unit_text_;
  unit_scale unit_;
};

inline void read_google_json(reading& in, json_reader& json) {
  google_rows rows(in);
  json.members([&](std::string_view key) {
    if (equal_ignoring_case(key, "benchmarks")) {
      google_json_rows parser(in, json, key != "benchmarks");
      json.elements([&] { rows.add(parser.next()); });
    } else if (equal_ignoring_case(key, "context")) {
      rows.set_context(read_google_context(json_node(in.input(), json)));
    } else {
      json.skip();
    }
  });
  rows.finish();
}

}  // namespace benchjudge::detail
