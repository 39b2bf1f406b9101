#pragma once

#include <benchjudge/core/detail/pattern.hpp>
#include <benchjudge/io/detail/formats/table/table_columns.hpp>
#include <benchjudge/io/detail/reading.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Decides which columns of a table are judged. A column is a measurement when its title or its
// cells say what it measures, or when the user names it. Anything else is refused, with the flag
// for it.
namespace benchjudge::detail {

/// What several judged columns stand for.
enum class value_columns { samples, runs, variants, benchmarks };

/// The metric of numbers that have no unit, under `titles` that say nothing.
inline metric metric_by_direction(reading& in, const char* at, const std::string& titles) {
  if (in.options().better != direction::unknown) return {"value", "", in.options().better};
  in.fail(at, "nothing says what " + titles +
                  " measures, or which way is better: give --unit, such as ms or ops/s, or "
                  "--direction higher or lower");
}

class table_layout {
 public:
  table_layout(reading& in, const table_grid& grid)
      : columns(columns_of(grid)), in_(&in), at_(grid.header_at) {
    if (in.options().history) find_commits_and_dates();
    find_names();
    if (grid.header.empty()) require_plain_rows(grid);
    const auto n = std::find_if(columns.begin(), columns.end(),
                                [](column each) { return each.title.plain == "n"; });
    if (n != columns.end() && !counts_samples(grid, static_cast<std::size_t>(n - columns.begin())))
      n->role = role::parameter;
    index_roles();
    choose_judged();
    if (in.options().columns.empty()) refuse_totals();
    for (table_column* each : judged) each->is_judged = true;
    for (table_column& each : columns) assign(each);
    index_roles();
    if (judged.size() > 1) meaning = meaning_of_judged();
  }

  [[nodiscard]] bool has(column_role wanted) const { return index_of(wanted) < columns.size(); }

  /// The first column with that role, or the number of columns if none has it.
  [[nodiscard]] std::size_t index_of(column_role wanted) const {
    return first_[static_cast<std::size_t>(wanted)];
  }

  std::vector<table_column> columns;
  /// The columns that hold a primary metric. A summary is there by its first mean or median.
  std::vector<table_column*> judged;
  value_columns meaning = value_columns::samples;

 private:
  using role = column_role;
  using column = const table_column&;

  void index_roles() {
    first_.fill(columns.size());
    for (std::size_t i = columns.size(); i-- > 0;)
      first_[static_cast<std::size_t>(columns[i].role)] = i;
  }

  void find_commits_and_dates() {
    for (table_column& each : columns) {
      if (is_one_of(each.title.plain, "commit sha version")) each.role = role::commit;
      if (is_one_of(each.title.plain, "date timestamp")) each.role = role::date;
    }
  }

  void find_names() {
    // A data frame saves its index under an empty title.
    if (at_ != nullptr && columns[0].title.text.empty() && columns[0].is_numeric())
      columns[0].role = role::ignored;
    const auto text = std::find_if(columns.begin(), columns.end(), [](column each) {
      return each.role == role::unknown && each.texts > each.numbers;
    });
    index_roles();
    if (has(role::name) || text == columns.end()) return;
    text->role = role::name;
    index_roles();
    if (text == columns.begin()) return;
    in_->remark(at_,
                "the column " + excerpt(text->title.name) + " was taken for the benchmarks' names");
  }

  /// Without titles, several numbers in a row are samples only if nothing tells them apart.
  void require_plain_rows(const table_grid& grid) {
    for (table_column& each : columns) {
      if (each.is_numeric()) each.role = role::value;
      if (each.role == role::unknown && parse_unit(each.last_cell).is_known())
        each.role = role::unit;
    }
    index_roles();
    if (has(role::value) && !has(role::unit)) refuse_words_after_numbers(grid);
    const bool has_words = has(role::unit) || has(role::unknown);
    const auto differs = [&](column each) {
      return each.is_numeric() &&
             (has_words || each.base_unit() != columns[index_of(role::value)].base_unit());
    };
    if (has(role::value) && has(role::name) &&
        std::none_of(&columns[index_of(role::value)] + 1, columns.data() + columns.size(),
                     differs)) {
      return;
    }
    in_->fail(grid.rows.front().at, "several columns of numbers need a header row to name them");
  }

  /// In "119900 ops/ms" or "parse 1200 cycles", the word may say what the number is.
  void refuse_words_after_numbers(const table_grid& grid) const {
    const std::size_t value = index_of(role::value);
    if (!columns[value].cell_unit.empty() || !in_->options().unit.empty()) return;
    for (const table_grid::row& row : grid.rows) {
      const std::string_view word = grid.cell(row, value + 1);
      if (is_missing(word) || is_failure_word(word) || split_figure(word)) continue;
      in_->fail(row.at,
                "it is unclear what " + excerpt(grid.cell(row, value)) + " before " +
                    excerpt(word) +
                    " measures: write rows like 'name,12 ms', add a header, or give --unit");
    }
  }

  /// A total says nothing of one call where the number of calls varies.
  void refuse_totals() const {
    const bool counts_calls = std::any_of(columns.begin(), columns.end(), [](column each) {
      return is_one_of(each.title.plain, "iterations iters iteration_count");
    });
    if (!counts_calls || !has_part(judged[0]->title.plain, "total")) return;
    in_->fail(at_, excerpt(judged[0]->title.text) +
                       " may be the sum of its iterations: save the time of one, or name the "
                       "column to judge with --column");
  }

  /// "n" counts the samples of a summary, unless it tells rows of one name apart.
  [[nodiscard]] bool counts_samples(const table_grid& grid, std::size_t n) const {
    if (!has(role::mean) && !has(role::median)) return false;
    std::map<std::string_view, std::string_view> seen;
    const std::size_t names = index_of(role::name);
    return has(role::run) || has(role::variant) || has(role::commit) ||
           std::all_of(grid.rows.begin(), grid.rows.end(), [&](const table_grid::row& row) {
             return seen.emplace(grid.cell(row, names), grid.cell(row, n)).first->second ==
                    grid.cell(row, n);
           });
  }

  template <class Test>
  bool judge(Test is_chosen) {
    for (table_column& each : columns) {
      if (each.is_numeric() && is_chosen(each)) judged.push_back(&each);
    }
    return !judged.empty();
  }

  /// The first rule that finds a column holds.
  void choose_judged() {
    const bool named = has(role::name);
    if (!in_->options().columns.empty()) return judge_named(in_->options().columns);
    if (judge([](column each) { return each.is_centre(); })) return judged.resize(1);
    if (judge([](column each) { return each.title.is_main && !each.is_size(); })) return keep_one();
    // Beside a time, a count of allocations is a further metric, and a size is a parameter.
    if (judge([&](column each) {
          return each.is_measurement() && !each.is_size() &&
                 !(named && each.own && !judged.empty());
        }))
      return;
    if (judge([](column each) { return each.is_measurement(); })) return;
    judge_unknown();
  }

  /// Keeps the first judged column, unless it is a setting: a whole "ops" or "duration".
  void keep_one() {
    if (judged.size() == 1) return;
    const std::string among = judged_titles();
    if (judged[0]->whole_numbers && is_one_of(judged[0]->title.label(), "ops duration"))
      judged[0] = judged[1];
    judged.resize(1);
    in_->remark(
        at_, "of " + among + ", " + judged_titles() + " is judged: choose another with --column");
  }

  void judge_named(const std::vector<std::string>& patterns) {
    if (!judge([&](column each) {
          return matches_any(patterns, std::string(each.title.text)) ||
                 matches_any(patterns, each.title.plain);
        })) {
      judge([](column /*each*/) { return true; });
      in_->fail(at_, "no column of numbers matches " + listed(patterns) +
                         ": choose with --column among " + judged_titles());
    }
    const std::string titles = judged_titles();
    for (table_column* each : judged) {
      if (!each->is_measurement()) require_meaning(*each, titles);
      if (judged.size() > 1) each->role = role::value;
    }
  }

  /// Numbered samples, plain lists side by side and sides that the user names are times, as a plain
  /// list is. Of anything else the user must say what it is.
  void judge_unknown() {
    if (!judge(
            [](column each) { return each.role == role::unknown || each.role == role::figure; })) {
      in_->fail(at_, "no column holds values: title one 'time' or 'mean'");
    }
    const load_options& options = in_->options();
    if (are_numbered() || !options.baseline.empty() || !options.variant.empty()) return;
    const std::string titles = judged_titles();
    const auto is_unlike = [&](const table_column* each) {
      const bool counts_up = each->whole_numbers && each->sorted && each->numbers > 2;
      return each->role == role::figure || each->whole_numbers != judged[0]->whole_numbers ||
             counts_up;
    };
    if (judged.size() > 1 && std::any_of(judged.begin(), judged.end(), is_unlike)) {
      in_->fail(at_,
                "any of " + titles +
                    " could be a measurement or a parameter: name the one to judge with --column, "
                    "and give its --unit or --direction");
    }
    const bool are_lists = judged.size() > 1 && !has(role::name) && !has(role::parameter);
    if (are_lists && options.better == direction::unknown) return;
    for (table_column* each : judged) require_meaning(*each, titles);
  }

  void require_meaning(table_column& unknown, const std::string& titles) const {
    if (!in_->options().unit.empty() || has(role::unit) || !unknown.base_unit().empty()) return;
    unknown.own = metric_by_direction(*in_, at_, titles);
  }

  /// What is not judged is part of a summary, part of the name or a further metric.
  void assign(table_column& each) const {
    if (each.is_judged) {
      if (!each.is_centre()) each.role = role::value;
      if (each.own && each.own->unit == "s") each.own.reset();
      return;
    }
    if (each.role > role::value && !judged[0]->is_centre()) each.role = role::ignored;
    const bool is_duplicate = each.role > role::value && (each.role == judged[0]->role ||
                                                          &each != &columns[index_of(each.role)]);
    const bool is_unknown = each.role == role::unknown;
    if (!is_unknown && !is_duplicate && each.role != role::figure && each.role != role::value)
      return;
    // A setting is a word or a whole number, or stands left of the judged column.
    const bool is_setting =
        (is_unknown && each.whole_numbers) || (&each < judged[0] && (is_unknown || each.is_size()));
    if (!each.is_numeric() || is_setting) {
      each.role = role::qualifier;
    } else if (each.role == role::figure && (each.texts > 0 || judged.size() > 1)) {
      each.role = role::ignored;
    } else {
      each.role = role::value;
      if (!each.own) each.own = counter_metric(each.title.label());
    }
  }

  /// "1, 2, 3" and "run 1, run 2" number samples or runs. "1, 2, 4" does not.
  [[nodiscard]] bool are_numbered() const {
    const auto breaks = [](const table_column* a, const table_column* b) {
      return !a->title.ordinal() || b->title.ordinal() != *a->title.ordinal() + 1;
    };
    return judged.size() > 1 &&
           std::adjacent_find(judged.begin(), judged.end(), breaks) == judged.end();
  }

  [[nodiscard]] value_columns meaning_of_judged() const {
    if (!has(role::name)) return value_columns::benchmarks;
    if (at_ != nullptr && !are_numbered()) return value_columns::variants;
    return role_of(judged[0]->title.stem()) == role::run ? value_columns::runs
                                                         : value_columns::samples;
  }

  [[nodiscard]] std::string judged_titles() const {
    std::vector<std::string> titles;
    titles.reserve(judged.size());
    for (const table_column* each : judged) titles.emplace_back(each->title.text);
    return listed(titles);
  }

  reading* in_;
  /// The header's place; null if there is none.
  const char* at_;
  std::array<std::size_t, static_cast<std::size_t>(role::deviation) + 1> first_{};
};

}  // namespace benchjudge::detail
