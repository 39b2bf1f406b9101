// Writes sample reports into a directory, for the tests that read them with other programs.
#include <benchjudge/report/report.hpp>

#include <fstream>
#include <iostream>
#include <string>

#include "awkward.hpp"

int main(int argc, char** argv) try {
  namespace bj = benchjudge;
  if (argc != 2) bj::detail::fail("usage: write_reports DIRECTORY");
  const auto write = [directory = std::string(argv[1])](const std::string& name,
                                                        const std::string& text) {
    std::ofstream file(directory + '/' + name, std::ios::binary);
    if (!(file << text).flush()) bj::detail::fail("cannot write", name);
  };

  bj::report_options options;
  options.title = "@team <b>#1</b> *x*";
  options.marker = "--><i>";
  const bj::comparison hostile = report_samples::hostile_names();
  write("hostile.md", to_markdown(hostile, options));
  write("hostile.html", to_html(hostile, options));
  write("hostile.xml", to_junit(hostile, options));
  write("hostile.csv", to_csv(hostile));
  write("hostile.json", to_json(hostile));
  write("hostile_side.md", to_markdown(report_samples::candidate_of(hostile)));
  write("hostile_side.html", to_html(report_samples::candidate_of(hostile)));

  const bj::comparison usual = report_samples::pull_request();
  write("usual.html", to_html(usual));
  write("usual.xml", to_junit(usual));
  write("metrics.html", to_html(report_samples::mixed_metrics()));
  write("awkward.html", to_html(report_samples::awkward()));
  write("awkward_side.html", to_html(report_samples::candidate_of(report_samples::awkward())));
  write("causes.html", to_html(report_samples::profiled("'\"><img src=x>f<a>()")));
  write("empty.html", to_html(report_samples::comparing({})));

  const bj::comparison large = report_samples::large_suite(5000);
  write("large.md", to_markdown(large));
  write("large.html", to_html(large));
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
