// Each released call, with and without its optional arguments. Only the compiler runs these.
#include <benchjudge/benchjudge.hpp>

#include <ostream>
#include <type_traits>

#include "../support/catch.hpp"

#define GIVES(call, ...) static_assert(std::is_same_v<std::decay_t<decltype(call)>, __VA_ARGS__>)

namespace released_calls {

using namespace benchjudge;
using std::string;
using std::vector;
using clock = std::chrono::steady_clock;

template <class T>
T& any();

int work();
int set_up();
int work_on(int);
bool accepts(int, int);
extern const vector<double> values;
extern const suite side;
extern const comparison result;
extern const overview shown;
extern const string text;
extern const report_options how;

GIVES(error("cause").cause(), string);
GIVES(error("cause", "file").file(), string);
GIVES(error("cause", "file", 1).line(), std::size_t);
static_assert(std::is_base_of_v<std::runtime_error, error>);

GIVES(any<suite>().add_process(), std::size_t);
GIVES(any<suite>().add_process(process{}), std::size_t);
GIVES(any<suite>().add_run(text, metric{}, run{}), void);
GIVES(any<suite>().add_note(note{}), void);
GIVES(any<suite>().merge(side), void);
GIVES(side.benchmarks(), vector<benchjudge::benchmark>);
GIVES(side.processes(), vector<process>);
GIVES(side.notes(), vector<note>);
GIVES(side.find(text), const benchjudge::benchmark*);
GIVES(summarize(values), summary);
GIVES(summarize(any<vector<std::chrono::nanoseconds>>()), summary);
GIVES(quantile(values, 0.5), double);

static_assert(std::is_same_v<recorder, basic_recorder<clock>>);
static_assert(recorder::max_output_values >= 1'000'000);
GIVES(any<recorder>().time(text), recorder::timer);
GIVES(any<recorder>().record(text, std::chrono::seconds(1)), void);
GIVES(any<recorder>().reserve(text, 1), void);
GIVES(any<recorder>().count(text, text, 1), void);
GIVES(any<recorder>().count(text, text, 0.5, direction::lower_is_better), void);
GIVES(any<const recorder>().wants(text), bool);
GIVES(any<recorder>().measure(text, work), void);
GIVES(any<recorder>().measure(text, work, measure_options{}), void);
GIVES(any<recorder>().measure(text, set_up, work_on), void);
GIVES(any<recorder>().measure(text, set_up, work_on, measure_options{}), void);
GIVES(any<recorder>().attach_output(text, values), void);
GIVES(any<recorder>().set_label(text), void);
GIVES(any<recorder>().merge(any<const recorder>()), void);
GIVES(any<const recorder>().summarize(text), summary);
GIVES(any<const recorder>().to_suite(), suite);
GIVES(any<recorder>().save_to(text), void);
GIVES(any<recorder>().append_to(text), void);
GIVES(measure(work), summary);
GIVES(measure<clock>(work, measure_options{}), summary);
GIVES(measure(set_up, work_on), summary);
GIVES(measure<clock>(set_up, work_on, measure_options{}), summary);
GIVES(do_not_optimize(values), void);
GIVES(do_not_optimize(any<int>()), void);

GIVES(save(side, text), void);
GIVES(append(side, text), void);
GIVES(load("a"), suite);
GIVES(load(text, load_options{}), suite);
GIVES(load({"a", "b"}), suite);
GIVES(load({"a", "b"}, load_options{}), suite);
GIVES(load(any<vector<string>>()), suite);
GIVES(load(any<vector<string>>(), load_options{}), suite);
GIVES(load_sides(text), sides);
GIVES(load_sides(text, load_options{}), sides);

GIVES(compare(side, side), comparison);
GIVES(compare(side, side, {}), comparison);
GIVES(compare(side, side, compare_options{}, side), comparison);
GIVES(compare(values, values), comparison);
GIVES(compare(values, values, compare_options{}), comparison);
GIVES(describe(side), overview);
GIVES(describe(side, compare_options{}), overview);
GIVES(result.count(verdict::regression), std::size_t);
GIVES(result.undecided_share(), double);
GIVES(race(work, work, checked(work)), comparison);
GIVES(race<clock>(race_options{}, work, checked(work, output_tolerance{})), comparison);
GIVES(race_with_set_up(set_up, work_on, checked(work_on, accepts)), comparison);
GIVES(race_with_set_up<clock>(race_options{}, set_up, work_on, work_on), comparison);

GIVES(to_string(verdict::failed) + to_string(figure::tail) + to_string(note_code::stall), string);
GIVES(to_text(result) + to_text(result, how) + to_text(shown) + to_text(shown, how), string);
GIVES(to_csv(result) + to_csv(result, how) + to_csv(shown) + to_csv(shown, how), string);
GIVES(to_html(result) + to_html(result, how) + to_html(shown) + to_html(shown, how), string);
GIVES(to_json(result) + to_json(result, how) + to_json(shown) + to_json(shown, how), string);
GIVES(to_markdown(result) + to_markdown(result, how), string);
GIVES(to_markdown(shown) + to_markdown(shown, how), string);
GIVES(to_junit(result) + to_junit(result, how), string);
GIVES(render(result, report_format::csv) + render(result, report_format::csv, how), string);
GIVES(render(shown, report_format::csv) + render(shown, report_format::csv, how), string);
GIVES(explain(result, text) + explain(result, text, how), string);
GIVES(rerun_filter(result, rerun_harness::go), string);
GIVES(any<std::ostream>() << result << shown << verdict::failed, std::ostream);

GIVES(bootstrap(values, statistic::mean), estimate);
GIVES(bootstrap(values, statistic::quantile{0.9}, bootstrap_options{}), estimate);
GIVES(bootstrap_difference(values, values, statistic::median), estimate);
GIVES(bootstrap_difference(values, values, statistic::mean, bootstrap_options{}), estimate);
GIVES(bootstrap_ratio(values, values, statistic::median), estimate);
GIVES(bootstrap_ratio(values, values, statistic::mean, bootstrap_options{}), estimate);
GIVES(statistic::mean(values) + statistic::median(values), double);
GIVES(holm(values), vector<double>);
GIVES(benjamini_hochberg(values), vector<double>);
GIVES(hodges_lehmann(values, values), estimate);
GIVES(hodges_lehmann(values, values, 0.9), estimate);
GIVES(mann_whitney(values, values), mann_whitney_result);
GIVES(mann_whitney(values, values, alternative::less), mann_whitney_result);
GIVES(label_outliers(values), vector<outlier>);
GIVES(check_output(values, values), output_check);
GIVES(check_output(values, values, output_tolerance{}), output_check);
GIVES(check_output(1, 1, accepts), output_check);
GIVES(static_cast<bool>(output_check{}), bool);
GIVES(any<experiment>().next(), std::optional<pair_request>);
GIVES(any<experiment>().next_round(), vector<pair_request>);
GIVES(
    any<experiment>().next_group(any<bool (*)(const vector<pair_request>&, const pair_request&)>()),
    vector<pair_request>);
GIVES(trend(suite{}), trend_result);
GIVES(trend(suite{}, trend_options{}), trend_result);
GIVES(render(trend_result{}, report_format::html, report_options{}), std::string);

TEST_CASE("the version's macros agree") {
  CHECK(BENCHJUDGE_VERSION == std::to_string(BENCHJUDGE_VERSION_MAJOR) + '.' +
                                  std::to_string(BENCHJUDGE_VERSION_MINOR) + '.' +
                                  std::to_string(BENCHJUDGE_VERSION_PATCH));
}

}  // namespace released_calls
