#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge::detail {

/// Draws one benchmark's history, and reads out its points. `view` holds what all charts share.
inline constexpr const char* trend_chart_script = R"js(
const chartTop = 18, chartBottom = 168;

function numbersOf(chart, field) {
  const {[field]: list, scale} = chart.figure.dataset;
  return list.split(',').flatMap((text, point) => text ? [{point, value: text * scale}] : []);
}

// Room for the levels and most results. An outlier would flatten the rest, so it goes to the edge.
function valueRange(results, levels, threshold) {
  const sorted = results.map(each => each.value).sort((a, b) => a - b), last = sorted.length - 1;
  const core = [sorted[Math.ceil(last * .05)], sorted[Math.floor(last * .95)],
                ...levels.map(each => each.value)];
  const low = Math.min(...core), high = Math.max(...core);
  const least = threshold * Math.max(-low, high) || 1, reach = Math.max(high - low, least);
  const ends = [Math.max(Math.min(sorted[0], low), low - reach),
                Math.min(Math.max(sorted[last], high), high + reach)];
  const margin = Math.max(2 * least - ends[1] + ends[0], reach / 10) / 2;
  return [low < 0 ? ends[0] - margin : Math.max(0, ends[0] - margin), ends[1] + margin];
}

// The fitted line's corners, cut at the first point on show.
function levelsFrom(chart, first) {
  const {levels, scale} = chart.figure.dataset;
  const corners = levels.split(',').flatMap((text, i, all) =>
      i % 2 ? [{point: +all[i - 1], value: text * scale}] : []);
  const start = corners.findIndex(each => each.point >= first);
  if (start < 1) return corners;
  const [a, b] = corners.slice(start - 1);
  const value = a.value + (b.value - a.value) * (first - a.point) / (b.point - a.point);
  return [{point: first, value}, ...corners.slice(start)];
}

function drawTimeAxis(svg, points, first, x) {
  const count = points.length - first, width = x(points.length - 1) - x(first);
  const ticks = Math.max(1, Math.min(count - 1, Math.floor(width / 130)));
  for (let i = 0; i <= ticks; ++i) {
    const point = first + Math.round(i * (count - 1) / ticks), [label, date] = points[point];
    const anchor = i === 0 ? 'start' : i === ticks ? 'end' : 'middle';
    draw(svg, 'text', {x: x(point), y: chartBottom + 16, 'text-anchor': anchor},
         date.slice(0, 10) || (label.length > 13 ? '\u2026' + label.slice(-12) : label));
  }
}

function drawChanges(svg, changes, first, x) {
  for (const [point, earliest, latest, verdict, isCurrent] of changes) {
    if (latest < first) continue;
    const left = x(Math.max(earliest - 1, first));
    draw(svg, 'rect', {class: `range ${verdict}`, x: left, y: chartTop, height: chartBottom - chartTop,
                       width: Math.max(2, x(latest) - left)});
    if (point < first) continue;
    draw(svg, 'path', {class: `dot ${verdict}${isCurrent ? '' : ' past'}`,
                       d: mark(verdict, x(point), chartTop - 8, 4)});
  }
}

function drawChart(chart, view) {
  const {svg, figure: {dataset}} = chart, {points} = view;
  const first = Math.max(0, points.length - view.extent), right = svg.getBoundingClientRect().width - 6;
  const onShow = field => numbersOf(chart, field).filter(each => each.point >= first);
  chart.measured = onShow('values');
  chart.results = view.adjusted && dataset.adjusted ? onShow('adjusted') : chart.measured;
  chart.changes = JSON.parse(dataset.changes);
  svg.replaceChildren();
  if (!chart.results.length) return draw(svg, 'text', {x: 0, y: 30}, 'No results in this stretch.');
  const levels = levelsFrom(chart, first);
  const [low, high] = valueRange(chart.results, levels, view.threshold);
  const y = chart.y = value =>
      chartBottom - Math.min(1, Math.max(0, (value - low) / (high - low))) * (chartBottom - chartTop);
  const left = drawGrid(svg, axisTicks(low, high, dataset.unit, 5), y, right) + 4;
  const x = chart.x = point => left + (point - first) / (points.length - 1 - first) * (right - left);
  const at = each => `${x(each.point).toFixed(1)} ${y(each.value).toFixed(1)}`;
  const fits = each => each.value >= low && each.value <= high;
  drawTimeAxis(svg, points, first, x);
  drawChanges(svg, chart.changes, first, x);
  if (view.since >= first) {
    draw(svg, 'path', {class: 'since', d: `M${x(view.since)} ${chartTop}V${chartBottom}`});
  }
  draw(svg, 'path', {class: 'results', 'stroke-width': points.length - first > 200 ? 2.5 : 4,
                     d: chart.results.filter(fits).map(each => `M${at(each)}h.01`).join('')});
  draw(svg, 'path', {class: 'beyond', d: chart.results.filter(each => !fits(each))
      .map(each => `M${at(each)}m-2 -2l4 4m0 -4l-4 4`).join('')});
  draw(svg, 'path', {class: 'level', d: 'M' + levels.map(at).join('L')});
  chart.cursor = draw(svg, 'path', {class: 'cursor'});
  svg.setAttribute('aria-valuemax', chart.results.length - 1);
  if (chart.point !== undefined) readOut(chart, view, indexNear(chart, chart.point));
}

function indexBy(chart, distance) {
  return chart.results.reduce((best, each, index, all) =>
      distance(each) < distance(all[best]) ? index : best, 0);
}

const indexNear = (chart, point) => indexBy(chart, each => Math.abs(each.point - point));

// Results may be closer than a pixel, so among those under the pointer its height chooses.
function indexUnder(chart, event) {
  const box = chart.svg.getBoundingClientRect();
  return indexBy(chart, each => 20 * Math.max(0, Math.abs(box.x + chart.x(each.point) - event.clientX) - 2) +
                                Math.abs(box.y + chart.y(each.value) - event.clientY) / 4);
}

function readOut(chart, view, index) {
  if (!chart.results[index]) return;
  const {point, value} = chart.results[index], [label, date, link] = view.points[point];
  const {svg, readout, figure: {dataset: {unit}}} = chart, x = chart.x(point);
  const commit = document.createElement(link ? 'a' : 'b');
  commit.textContent = label;
  if (link) Object.assign(commit, {href: link, rel: 'noreferrer'});
  const words = [date, quantity(chart.measured[index].value, unit),
                 chart.results !== chart.measured && `${quantity(value, unit)} without the runner's noise`,
                 chart.changes.find(change => change[0] === point)?.[5]];
  readout.replaceChildren(commit, ...words.filter(Boolean).map(each => ' \u00b7 ' + each));
  chart.cursor.setAttribute('d', `M${x} ${chartBottom}v4${mark('', x, chart.y(value), 5)}`);
  svg.setAttribute('aria-valuenow', index);
  svg.setAttribute('aria-valuetext', readout.textContent);
  chart.point = point;
}

function indexAfterKey(chart, key) {
  const now = indexNear(chart, chart.point), last = chart.results.length - 1;
  const changed = chart.changes.map(change => indexNear(chart, change[0]));
  return {ArrowLeft: Math.max(0, now - 1), ArrowRight: Math.min(last, now + 1), Home: 0, End: last,
          PageUp: Math.max(0, ...changed.filter(index => index < now)),
          PageDown: Math.min(last, ...changed.filter(index => index > now))}[key];
}
)js";

/// Searches the page and follows its links. Only the charts near the screen are drawn, so hundreds
/// cost no more than a few.
inline constexpr const char* trend_page_script = R"js(
const find = selector => document.querySelector(selector);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const shared = find('#charts').dataset;
const view = {points: JSON.parse(shared.points), threshold: +shared.threshold, since: +shared.since,
              extent: Infinity, adjusted: false};
const charts = new Map(all('figure').map(figure => [figure, chartIn(figure)]));

function refresh(chart) {
  const key = [chart.svg.getBoundingClientRect().width, view.extent, view.adjusted].join();
  if (key !== chart.drawnAs) drawChart(chart, view);
  chart.drawnAs = key;
  return chart;
}

function chartIn(figure) {
  const name = figure.querySelector('.name').textContent;
  const svg = draw(figure, 'svg', {tabindex: 0, role: 'slider', 'aria-valuemin': 0, 'aria-label': name});
  const chart = {figure, name, svg, readout: figure.appendChild(document.createElement('p'))};
  chart.readout.className = 'readout';
  const point = event => readOut(refresh(chart), view, indexUnder(chart, event));
  svg.addEventListener('pointerdown', event => { chart.isHeld = true; point(event); });
  svg.addEventListener('pointermove', event => { if (!chart.isHeld || event.buttons) point(event); });
  svg.addEventListener('pointerleave', () => { chart.isHeld = false; });
  svg.addEventListener('focus', () => {
    const worst = refresh(chart).changes[0]?.[0];
    readOut(chart, view, indexNear(chart, chart.point ?? worst ?? view.points.length));
  });
  svg.addEventListener('keydown', event => {
    const index = indexAfterKey(chart, event.key);
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    readOut(chart, view, index);
  });
  return chart;
}

const near = new Set(), refreshNear = () => near.forEach(chart => chart.figure.hidden || refresh(chart));
const watcher = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) near[isIntersecting ? 'add' : 'delete'](charts.get(target));
  refreshNear();
}, {rootMargin: '400px'});

function applyControls() {
  const words = find('#filter').value.toLowerCase().split(' ');
  const isWanted = name => words.every(word => name.toLowerCase().includes(word));
  for (const chart of charts.values()) chart.figure.hidden = !isWanted(chart.name);
  for (const line of all('#changes li')) {
    line.hidden = !all('.name', line).some(link => isWanted(link.textContent));
  }
  for (const part of all('#changes section, #changes > *')) {
    part.hidden = !part.querySelector('li:not([hidden])');
  }
  if (words.some(Boolean)) {
    for (const folded of all('#changes details')) {
      folded.open = all('.name', folded).some(link => isWanted(link.textContent));
    }
  }
  find('#count').textContent = `${all('figure:not([hidden])').length} of ${charts.size} shown`;
  view.extent = +find('#extent').value;
  view.adjusted = find('#adjusted').checked;
  refreshNear();
}

// Chat programs and browsers decode some of a link's characters, so ids are compared decoded.
const decoded = id => unescape(id.replace(/[^\0-\x7f]+/g, encodeURIComponent));

function followLink() {
  const wanted = decoded(location.hash.slice(1));
  const chart = [...charts.values()].find(each => decoded(each.figure.id) === wanted);
  if (chart?.figure.hidden) find('#filter').value = '';
  applyControls();
  if (!chart) return;
  chart.figure.scrollIntoView();
  chart.svg.focus();
}

for (const figure of charts.keys()) watcher.observe(figure);
find('#adjusted').parentNode.hidden = !find('figure:not([data-adjusted=""])');
for (const option of all('option')) if (option.index && option.value >= view.points.length) option.remove();
find('#extent').hidden = find('#extent').length === 1;
find('#controls').hidden = false;
find('#controls').addEventListener('input', applyControls);
addEventListener('resize', refreshNear);
addEventListener('hashchange', followLink);
// Going back to the page restores the controls only after it has loaded, and with no event.
addEventListener('pageshow', () => setTimeout(followLink));
)js";

}  // namespace benchjudge::detail
