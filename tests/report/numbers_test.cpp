#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/numbers.hpp>
#include <benchjudge/report/detail/picture.hpp>

#include <limits>
#include <string>

#include "../support/catch.hpp"
#include "samples.hpp"

TEST_CASE("quantities are scaled and keep four significant digits") {
  using benchjudge::detail::quantity;
  CHECK(quantity(12.034e-6, "s") == "12.03 µs");
  CHECK(quantity(1e-3, "s") == "1.000 ms");
  CHECK(quantity(999.96e-6, "s") == "1.000 ms");
  CHECK(quantity(999.94e-6, "s") == "999.9 µs");
  CHECK(quantity(9.9996, "s") == "10.00 s");
  CHECK(quantity(0.25e-9, "s") == "250.0 ps");
  CHECK(quantity(7200.0, "s") == "7200 s");
  CHECK(quantity(0.0, "s") == "0 s");
  CHECK(quantity(999960.0, "ops/s") == "1.000 Mops/s");
  CHECK(quantity(156250.0, "ops/s") == "156.3 kops/s");
  CHECK(quantity(512.0, "B") == "512 B");
  CHECK(quantity(123456789.0, "") == "123456789");
  CHECK(quantity(-2.5, "widgets") == "-2.500 widgets");
  CHECK(quantity(1e300, "s") == "1.000e300 s");
  CHECK(quantity(std::numeric_limits<double>::quiet_NaN(), "s") == "-");
}

TEST_CASE("percentages carry a sign, and never that of a rounded zero") {
  using benchjudge::detail::percent;
  using benchjudge::detail::signed_percent;
  CHECK(signed_percent(0.02134) == "+2.13%");
  CHECK(signed_percent(-0.8014) == "-80.1%");
  CHECK(signed_percent(4.57) == "+457%");
  CHECK(signed_percent(0.09999) == "+10.0%");
  CHECK(signed_percent(-0.00001) == "0.00%");
  CHECK(signed_percent(std::numeric_limits<double>::infinity()) == "-");
  CHECK(percent(0.05) == "5%");
  CHECK(percent(0.999, 6) == "99.9%");
  CHECK(percent(1.2, 2) == "120%");
  CHECK(percent(25) == "2500%");
  CHECK(benchjudge::detail::brief(1.2e-9, 3) == "1.2e-9");
  CHECK(benchjudge::detail::brief(9.99e-21, 2) == "1e-20");
}

TEST_CASE("what cannot be seen is spelled out") {
  using benchjudge::detail::printable;
  CHECK(printable("a\nb\r\t\x1b[31m\x7f") == R"(a\nb\r\t\x1b[31m\x7f)");
  CHECK(printable(std::string("a\0b", 3)) == R"(a\x00b)");
  CHECK(printable("\xff\xc0\xaf\xed\xa0\x80\xe2\x82") == R"(\xff\xc0\xaf\xed\xa0\x80\xe2\x82)");
  CHECK(printable("\xc2\x9b\xe2\x80\x8b\xef\xbf\xbf") == R"(\u009b\u200b\uffff)");
  CHECK(printable("é排🚀") == "é排🚀");
  CHECK(printable("é排🚀", true) == R"(\u00e9\u6392\U0001f680)");
}

// The widths are those of Unicode's EastAsianWidth.txt and general categories.
TEST_CASE("width counts terminal columns, not bytes or characters") {
  using benchjudge::detail::display_width;
  CHECK(display_width("µs") == 2);
  CHECK(display_width("排序한") == 6);
  CHECK(display_width("🚀") == 2);
  CHECK(display_width("e\xcc\x81") == 1);
  CHECK(benchjudge::detail::fitting_start("a排序", 4) == "a排");
}

TEST_CASE("the picture's bar crosses a threshold line exactly when the interval does") {
  const auto picture = [](double change, double margin) {
    return benchjudge::detail::interval_picture(
        report_samples::judged("", benchjudge::verdict::unchanged, 1, change, margin));
  };
  CHECK(picture(0, 0.0499) == "   |-o-|   ");
  CHECK(picture(0, 0.0501) == "  -+-o-+-  ");
  CHECK(picture(0.06, 0.0099) == "   |   |o  ");
  CHECK(picture(0.06, 0.0101) == "   |  -+o  ");
  CHECK(picture(-0.9, 0.01) == "o  |   |   ");
}
