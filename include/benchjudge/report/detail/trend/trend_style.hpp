#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge::detail {

/// For the page of a history. A chart's box has its height before it is drawn, so nothing jumps.
inline constexpr const char* trend_style = R"css(
[hidden] { display: none !important; }
a { color: var(--new); }
h2, #changes > details > summary { font-size: 1.1rem; font-weight: 600; margin: 1.2rem 0 .3rem; }
h3 { font-size: 1em; margin: .8rem 0 .2rem; overflow-wrap: anywhere; }
h3 span { font-weight: 400; }
summary { cursor: pointer; }
select { font: inherit; }
.name { font: 13px ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
ul { list-style: none; margin: 0; padding: 0; }
li, .titles { display: grid; grid-template-columns: minmax(0, 1fr) 9.5rem 12rem 11rem; gap: 0 1rem;
  padding: .25rem 0; border-top: 1px solid var(--line); font-variant-numeric: tabular-nums; }
li > b, li > span, .titles > * + * { text-align: right; overflow-wrap: anywhere; }
.titles { border: 0; font-weight: 600; }
li > p, li > pre { grid-column: 1 / -1; }
li > p { margin: 0; font-size: .9em; }
pre { margin: .2rem 0; padding: .3rem .5rem; background: var(--wash); font-size: 12px;
  white-space: pre-wrap; overflow-wrap: anywhere; user-select: all; }
#charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 34rem), 1fr));
  gap: 0 2rem; }
#charts figure { margin: .6rem 0; min-width: 0; scroll-margin-top: 1rem; }
#charts figure:target { grid-column: 1 / -1; }
#charts figure:target .name { font-weight: 700; }
#charts svg { height: 190px; touch-action: pan-y; cursor: crosshair; }
.readout { min-height: 1.45em; font-variant-numeric: tabular-nums; }
.results { stroke: var(--new); stroke-linecap: round; opacity: .7; }
.beyond { stroke: var(--new); }
.level { fill: none; }
.range { fill: var(--tone); opacity: .13; }
.since { stroke: var(--soft); stroke-dasharray: 4 3; }
.dot.past { fill: var(--page); }
.cursor { fill: none; stroke: var(--ink); }
@media (max-width: 760px) {
  li { display: flex; flex-wrap: wrap; }
  .titles { display: flex; }
  .titles > :first-child { display: none; }
  li > div, li > p, li > pre { width: 100%; }
  .readout { min-height: 2.9em; }
}
)css";

}  // namespace benchjudge::detail
