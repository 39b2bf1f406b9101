#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge::detail {

/// Draws an opened row: its samples run by run, and its sides' distributions. html_samples.hpp
/// writes the sides that these take.
inline constexpr const char* html_sample_plots = R"js(
const plotTop = 8, plotBottom = 176, ascending = (a, b) => a - b;
const sideClass = side => side.name === 'baseline' ? 'old' : 'new';
const extremes = values => [values.reduce((a, b) => Math.min(a, b)),
                            values.reduce((a, b) => Math.max(a, b))];

// The figures, and the bulk of the samples, of the runs within a factor of two of the middle one.
function usualValues({runs}, higherIsBetter) {
  const levels = runs.map(run => run[0]).sort(ascending);
  const middle = levels[(levels.length - (higherIsBetter ? 0 : 1)) >> 1];
  const usual = runs.filter(([level]) => level === middle || Math.abs(Math.log2(level / middle)) < 1);
  const samples = usual.flatMap(run => run.length > 3 ? run.slice(1) : []).sort(ascending);
  const bulk = samples.length ? [0.2, 0.8].map(at => samples[Math.floor(at * samples.length)]) : [];
  return usual.map(run => run[0]).concat(bulk);
}

// Linear over the usual runs. What lies far beyond shares a compressed end, so that neither a
// stall nor a slow run flattens the rest.
function sampleScale(sides, {unit, higherIsBetter}) {
  const values = sides.flatMap(side => side.runs.flat()), [least, most] = extremes(values);
  let [low, high] = extremes(sides.flatMap(side => usualValues(side, higherIsBetter)));
  const span = high - low || most - least;
  low = low - least > 1.5 * span ? low - 0.2 * span : least;
  high = most - high > 1.5 * span ? high + 0.2 * span : most;
  const top = plotTop + (high < most ? 40 : 0), bottom = plotBottom - (low > least ? 30 : 0);
  const beyond = (excess, all) => Math.asinh(excess / span) / Math.asinh(all / span);
  const y = value => {
    if (value > high && high < most) return top - 40 * beyond(value - high, most - high);
    if (value < low && low > least) return bottom + 30 * beyond(low - value, low - least);
    return bottom - (bottom - top) * (high > low ? (value - low) / (high - low) : 0.5);
  };
  const whole = unit !== 's' && sides.every(side => side.runs.every(
      run => run.slice(run.length > 1 ? 1 : 0).every(Number.isInteger)));
  const ends = [least, most].filter(end => end < low || end > high);
  const ticks = axisTicks(low, high, unit, 6, whole).concat(ends.map(at => [at, quantity(at, unit)]));
  return {y, ticks, compressed: [[plotTop, top], [bottom, plotBottom]].filter(([a, b]) => b > a)};
}

function drawRuns(svg, side, left, width, y, radius) {
  const step = width / side.runs.length, paths = {kept: ['', ''], aside: ['', '']};
  const aside = new Set(side.aside);
  side.runs.forEach(([level, ...samples], index) => {
    const x = left + step * (index + 0.1), own = paths[aside.has(index) ? 'aside' : 'kept'];
    samples.forEach((value, i) => {
      const at = x + step * 0.8 * (i + 0.5) / samples.length, r = radius;
      own[0] += own === paths.kept ? mark('', at, y(value), r)
          : `M${at - r} ${y(value) - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
    });
    own[1] += `M${x} ${y(level)}h${step * 0.8}`;
  });
  for (const kind in paths) {
    draw(svg, 'path', {class: `${sideClass(side)} ${kind}`, d: paths[kind][0]});
    draw(svg, 'path', {class: `level ${kind}`, d: paths[kind][1]});
  }
}

// A figure is taken from the table, since rounding it a second time could give another.
const cellText = (row, title) =>
    row.element.cells[headings.findIndex(each => each.textContent.toLowerCase() === title)].textContent;

// Gives the caption.
function drawSamples(svg, sides, row) {
  const {y, ticks, compressed} = sampleScale(sides, row), right = svg.clientWidth;
  const shade = draw(svg, 'path', {class: 'band'}), left = drawGrid(svg, ticks, y, right);
  shade.setAttribute('d', compressed.map(([a, b]) => `M${left} ${a}H${right}V${b}H${left}z`).join(''));
  const gap = 16, width = (right - left + gap) / sides.length - gap;
  const radius = sides.flatMap(side => side.runs.flat()).length > right / 2 ? 1.3 : 2.2;
  sides.forEach((side, index) => {
    const x = left + index * (width + gap), count = side.runs.length;
    const label = (text, at) =>
        draw(svg, 'text', {x: x + width / 2, y: at, 'text-anchor': 'middle'}, text);
    if (index > 0) draw(svg, 'path', {class: 'zero', d: `M${x - gap / 2} ${plotTop}V210`});
    drawRuns(svg, side, x, width, y, radius);
    label(`${side.name}, ${count} run${count === 1 ? '' : 's'}`, 196);
    if (side.judged === null) return;
    draw(svg, 'path', {class: 'judged', d: `M${x} ${y(side.judged)}h${width}`});
    label(`judged: ${cellText(row, side.name)}`, 210);
  });
  const any = test => sides.some(test);
  return [any(side => !side.summarised) && 'Dots are samples, in the order taken.',
          any(side => side.summarised) && 'Where a run has no samples, dots are its known extremes.',
          'A solid line is one run\'s figure.',
          any(side => side.judged !== null) && 'A dashed line is the figure that was judged.',
          any(side => side.aside.length) && 'Faint crosses are runs that were set aside.',
          compressed.length && 'Where shaded, the axis is compressed.',
          any(side => side.thinned) && 'Long runs are thinned, keeping their extremes.'];
}

// Value against percentile, each tenfold step into the tail as wide as the last.
function drawDistributions(svg, sides, {unit, higherIsBetter}) {
  const [low, high] = extremes(sides.flatMap(side => side.ranks.map(rank => rank[1])));
  const isLog = low > 0 && high > 10 * low, stretch = isLog ? Math.log : value => value;
  const y = value => plotBottom - (plotBottom - plotTop) *
      (high > low ? (stretch(value) - stretch(low)) / (stretch(high) - stretch(low)) : 0.5);
  let ticks = axisTicks(low, high, unit, 6, unit !== 's' && [low, high].every(Number.isInteger));
  if (isLog) {
    const first = Math.floor(Math.log10(low)), decades = Math.ceil(Math.log10(high)) - first;
    ticks = Array.from({length: decades + 1}, (_, i) => 10 ** (first + i))
        .filter((_, i) => i % Math.ceil(decades / 8) === 0)
        .flatMap(power => decades < 5 ? [power, 3 * power] : power)
        .filter(at => at >= low && at <= high).map(at => [at, quantity(at, unit)]);
  }
  const right = svg.clientWidth - 16, left = drawGrid(svg, ticks, y, right);
  const depth = Math.log10(Math.max(...sides.map(side => side.ranks[0][0])));
  const x = oneIn => left + (right - left) * Math.log10(oneIn) / depth;
  let last = -Infinity;
  for (const oneIn of [2, 10, 100, 1e3, 1e4, 1e5, 1e6].filter(each => each <= 10 ** depth + 0.5)) {
    if (x(oneIn) - last < 48) continue;
    draw(svg, 'path', {class: 'grid', d: `M${last = x(oneIn)} ${plotTop}V${plotBottom}`});
    draw(svg, 'text', {x: last, y: 196, 'text-anchor': 'middle'},
         `p${higherIsBetter ? 100 / oneIn : 100 - 100 / oneIn}`);
  }
  sides.forEach((side, index) => {
    const points = side.ranks.map(([rank, value]) => `${x(side.ranks[0][0] / rank)} ${y(value)}`);
    draw(svg, 'path', {class: `curve ${sideClass(side)}`, d: 'M' + points.join('L')});
    draw(svg, 'path', {class: `curve ${sideClass(side)}`, d: `M${left + 96 * index} 206h18`});
    draw(svg, 'text', {x: left + 96 * index + 22, y: 210}, side.name);
  });
  return ['All samples of all runs by percentile, from the best to the worst.',
          isLog && 'The axis is logarithmic.'];
}
)js";

}  // namespace benchjudge::detail
