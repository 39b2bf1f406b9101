#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge::detail {

/// Draws the rows' changes: each in its own cell, and all in the overview. A change arrives turned
/// so that more is worse, and one from zero as a number too large for any axis.
inline constexpr const char* html_change_plots = R"js(
const isFromZero = row => Math.abs(row.change) > 1e20, plotWidth = 180;

// Linear near zero and logarithmic beyond, so that one large change leaves the rest legible.
function changeScale(rows, threshold, from, to) {
  const near = Math.max(threshold, 0.005), sized = rows.filter(row => !isFromZero(row));
  const most = sized.reduce((size, row) => Math.max(size, Math.abs(row.change || 0)), 0);
  const reach = Math.max(6 * near, (sized.length < rows.length ? 4 : 1.3) * most);
  const scale = change => {
    const share = Math.asinh(change / near) / Math.asinh(reach / near);
    return (from + to) / 2 + Math.max(-1, Math.min(1, share)) * (to - from) / 2;
  };
  scale.ticks = room => {
    const ticks = [0], end = sized.length < rows.length ? room : 0;
    for (const tick of [near, 0.2, 0.5, 1, 4, 10, 100, 1000]) {
      const apart = Math.abs(scale(tick) - scale(ticks.at(-1))) >= room;
      if (tick >= near && tick <= reach && apart && Math.abs(to - scale(tick)) >= end) {
        ticks.push(tick);
      }
    }
    return ticks.concat(ticks.filter(tick => tick > 0 && tick < 1).map(tick => -tick));
  };
  return scale;
}

// Signs would be untrue of a row for which higher is better.
const anyTurned = rows => rows.some(row => row.higherIsBetter);

function drawAxis(cell, rows, x) {
  const svg = draw(cell, 'svg', {width: plotWidth, height: 16, 'aria-hidden': true});
  const labels = anyTurned(rows) ? [[30, 'better'], [plotWidth - 30, 'worse']]
      : x.ticks(40).map(tick => [x(tick), percent(tick)]);
  for (const [at, text] of labels) draw(svg, 'text', {x: at, y: 12, 'text-anchor': 'middle'}, text);
}

function drawInterval(cell, row, x) {
  const svg = draw(cell, 'svg', {width: plotWidth, height: 28, 'aria-hidden': true});
  const left = x(-row.threshold);
  draw(svg, 'rect', {class: 'band', x: left, width: x(row.threshold) - left, height: 28});
  draw(svg, 'path', {class: 'zero', d: `M${x(0)} 0v28`});
  if (row.low !== undefined) {
    draw(svg, 'path', {class: 'bar', d: `M${x(row.low)} 14H${x(row.high)}`});
  }
  draw(svg, 'path', {class: 'dot ' + row.verdict, d: mark(row.verdict, x(row.change), 14, 3.5)});
}

// Every interval side by side: a few paths, however many rows there are. Gives a function that
// finds the row under a pointer.
function drawOverview(svg, rows) {
  svg.replaceChildren();
  const y = changeScale(rows, +svg.dataset.threshold, 164, 8), right = svg.clientWidth;
  const band = draw(svg, 'path', {class: 'band'}), turned = anyTurned(rows);
  const ticks = y.ticks(14).map(tick => [tick, percent(tick).slice(turned && tick ? 1 : 0)]);
  if (rows.some(row => isFromZero(row) && row.change > 0)) ticks.push([Infinity, 'from 0']);
  const left = drawGrid(svg, ticks, y, right), step = (right - left) / Math.max(rows.length, 1);
  const x = index => left + (index + 0.5) * step;
  band.setAttribute('d', rows.map(({threshold}, index) =>
      `M${left + index * step} ${y(threshold)}h${step}V${y(-threshold)}h${-step}z`).join(''));
  draw(svg, 'text', {x: right, y: 10, 'text-anchor': 'end'}, '\u2191 worse');
  draw(svg, 'text', {x: left + 4, y: 168}, '\u2193 better');
  for (const verdict of ['inconclusive', 'unchanged', 'failed', 'improvement', 'regression']) {
    const radius = /^(imp|reg)/.test(verdict) ? 4 : Math.max(1, Math.min(3, step / 3));
    let bars = '', dots = '';
    rows.forEach((row, index) => {
      if (row.verdict !== verdict) return;
      if (row.low !== undefined) bars += `M${x(index)} ${y(row.low)}V${y(row.high)}`;
      dots += mark(verdict, x(index), y(row.change), radius);
    });
    const thickness = radius < 4 ? Math.min(1.5, step / 2) : 1.5;
    draw(svg, 'path', {class: 'bar ' + verdict, d: bars}).style.strokeWidth = thickness;
    draw(svg, 'path', {class: 'dot ' + verdict, d: dots});
  }
  return event => {
    const index = Math.floor((event.clientX - svg.getBoundingClientRect().left - left) / step);
    return rows[Math.max(0, Math.min(rows.length - 1, index))];
  };
}
)js";

}  // namespace benchjudge::detail
