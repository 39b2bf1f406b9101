#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>
#include <benchjudge/report/detail/format.hpp>
#include <benchjudge/report/detail/html/html_style.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/options.hpp>

#include <string>
#include <string_view>
#include <vector>

// What every HTML report is made of. Users' text enters only through `markup_text`.
namespace benchjudge::detail {

inline std::string html_paragraph(const char* style, std::string_view text) {
  return fmt::format("<p class='{}'>{}</p>", style, markup_text(text));
}

/// Its texts must be printable already.
inline std::string json_attribute(json_writer& out) {
  std::string json = out.take();
  json.pop_back();
  return markup_text(json);
}

inline std::string html_title(const report_options& options) {
  return if_any("<p class='soft'>{}</p>\n", markup_text(options.title));
}

inline std::string html_notes(const std::vector<note>& notes) {
  std::string html;
  for (const std::string& each : suite_notes(notes)) html += html_paragraph("note", each);
  return html;
}

struct html_page {
  /// Plain text; the other fields are CSS, markup and JavaScript.
  std::string_view title;
  std::string_view style;
  std::string_view body;
  std::string_view script;
};

/// The security policy makes the browser itself refuse any request.
inline std::string html_document(const html_page& page) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:;
               style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}{}</style>
<noscript><style>tr[hidden] {{ display: table-row; }} .notes {{ display: block; }}</style></noscript>
</head>
<body>
{}
<script>
'use strict';{}</script>
</body>
</html>
)",
                     markup_text(page.title), html_style, page.style, page.body, page.script);
}

}  // namespace benchjudge::detail
