#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge::detail {

/// What every plot is drawn with. Users' text reaches a plot only as text nodes.
inline constexpr const char* html_drawing = R"js(
function draw(parent, tag, attributes, text) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  if (text) node.textContent = text;
  return parent.appendChild(node);
}

const percent = change => (change > 0 ? '+' : '') + +(change * 100).toPrecision(3) + '%';

function mark(verdict, x, y, r) {
  if (verdict === 'regression') return `M${x} ${y - 1.3 * r}l${1.2 * r} ${2.2 * r}h${-2.4 * r}z`;
  if (verdict === 'improvement') return `M${x} ${y + 1.3 * r}l${1.2 * r} ${-2.2 * r}h${-2.4 * r}z`;
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

// [size, name] of the unit in which the tables would give this value.
function scaledUnit(value, unit) {
  const steps = unit === 's' ? [[1, ''], [1e-3, 'm'], [1e-6, '\u00b5'], [1e-9, 'n'], [1e-12, 'p']]
      : /^(B|(B|ops|items)\/s)$/.test(unit) ? [[1e12, 'T'], [1e9, 'G'], [1e6, 'M'], [1e3, 'k']] : [];
  const [size, prefix] = steps.find(step => Math.abs(value) >= 0.99995 * step[0]) || [1, ''];
  return [size, unit && ' ' + prefix + unit];
}

function quantity(value, unit) {
  const [size, name] = scaledUnit(value, unit);
  return (size === 1 && Number.isInteger(value) ? value : +(value / size).toPrecision(4)) + name;
}

// Up to `most` of [value, label] at round values, whole ones if asked, with digits that differ.
function axisTicks(low, high, unit, most, whole) {
  if (!(high > low)) return [[low, quantity(low, unit)]];
  const least = Math.max((high - low) / most, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map(each => each * power).find(each => each >= least);
  const [size, name] = scaledUnit(Math.max(-low, high), unit);
  const decimals = Math.min(20, Math.max(0, Math.ceil(-Math.log10(step / size) - 1e-9)));
  const first = Math.ceil(low / step - 1e-9), count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({length: count}, (_, i) => (first + i) * step)
      .map(value => [value, (value / size).toFixed(decimals) + name]);
}

// A grid line for each of [value, label], out to `right`. Gives the left edge that the labels leave.
function drawGrid(svg, ticks, y, right) {
  const left = 12 + 6.5 * Math.min(14, Math.max(4, ...ticks.map(tick => tick[1].length)));
  const taken = [];
  for (const [value, label] of ticks) {
    if (taken.some(at => Math.abs(at - y(value)) < 12)) continue;  // Its label would overprint.
    taken.push(y(value));
    draw(svg, 'path', {class: value ? 'grid' : 'zero', d: `M${left} ${y(value)}H${right}`});
    draw(svg, 'text', {class: 'tick', x: left - 6, y: y(value) + 4, 'text-anchor': 'end'}, label);
  }
  return left;
}
)js";

}  // namespace benchjudge::detail
