#pragma once

#include <benchjudge/io/detail/syntax/json_writer.hpp>
#include <benchjudge/report/detail/cause_lines.hpp>
#include <benchjudge/report/detail/html/html_page.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

// The causes of a profiled row, and the flame graph of its difference.
namespace benchjudge::detail {

/// `[[[baseline, candidate, name...]...], names]`, in which a name is an index.
inline std::string plotted_stacks(const row& shown) {
  std::map<std::string, std::size_t> indices;
  std::vector<const std::string*> names;
  json_writer out(0);
  out.begin_array().begin_array();
  for (const stack_time& each : shown.stacks) {
    out.begin_array().number(each.baseline).number(each.candidate);
    for (const std::string& function : each.functions) {
      const auto [found, is_new] = indices.try_emplace(function, names.size());
      if (is_new) names.push_back(&found->first);
      out.integer(found->second);
    }
    out.end_array();
  }
  out.end_array().begin_array();
  for (const std::string* each : names) out.string(printable(*each));
  return json_attribute(out.end_array().end_array());
}

inline std::string html_causes(const row& shown, const std::vector<note>& notes) {
  if (shown.stacks.empty()) return {};
  const auto code = [](std::string_view text) {
    return if_any("<code>{}</code>", markup_text(text));
  };
  std::string list;
  for (const cause_line& each : cause_lines(shown)) {
    list += fmt::format("<li><b>{}</b> <span class='soft'>{}</span> <span>{}{}{}{}</span></li>\n",
                        each.amount, each.range, code(each.function),
                        if_any(" in {}", code(each.caller)),
                        if_any(" <span class='soft'>at {}</span>", code(each.place)),
                        each.function.empty() ? each.remark : ", " + each.remark);
  }
  return fmt::format(R"(<section class='causes'><h2>Why {} is slower, by the call</h2>
<ul>{}</ul>{}
<figure hidden data-stacks='{}'><div class='flames' role='group' aria-label='Flame graph'></div>
<p class='frame' role='status'></p>
<figcaption>Each function stands under its caller, as wide as its time on the slower side:
<span class='key regression'>+ slower</span> <span class='key improvement'>− faster</span>
Click one or press Enter to zoom. Arrow keys move, and Escape goes back.</figcaption></figure></section>
)",
                     code(shown.name), list, if_any("<p>{}</p>", cause_advice(shown, notes)),
                     plotted_stacks(shown));
}

inline constexpr const char* html_flame_style = R"css(
.causes h2 { font-size: 1.1rem; margin: 1.2rem 0 .3rem; overflow-wrap: anywhere; }
.causes ul { list-style: none; margin: 0; padding: 0; }
.causes li { display: grid; grid-template-columns: 5.2rem 6rem minmax(0, 1fr); gap: 0 .5rem;
  overflow-wrap: anywhere; }
.causes li b { text-align: right; }
.flames { position: relative; }
.flames button { position: absolute; height: 26px; padding: 0; overflow: hidden; white-space: pre;
  text-overflow: ellipsis; text-indent: 4px; text-align: left; font: 12px ui-monospace, monospace;
  color: var(--ink); border: 1px solid var(--page); cursor: pointer;
  background: color-mix(in srgb, var(--tone) var(--part), var(--band)); }
.flames button:focus { outline: 2px solid var(--ink); outline-offset: -2px; }
.frame { min-height: 2.9em; }
@media (max-width: 600px) { .causes li > :last-child { grid-column: 1 / -1; padding-left: 1rem; } }
)css";

/// Frames are buttons, so that a keyboard, a finger and a screen reader all reach them.
inline constexpr const char* html_flame_script = R"js(
function callTree([stacks, names]) {
  const nodeIn = (parent, name) => ({name, parent, before: 0, after: 0, width: 0, children: new Map()});
  const root = nodeIn(null, 'all');
  for (const [before, after, ...path] of stacks) {
    let node = root;
    for (const index of [-1, ...path]) {
      if (index >= 0 && !node.children.has(index)) node.children.set(index, nodeIn(node, names[index]));
      if (index >= 0) node = node.children.get(index);
      node.before += before;
      node.after += after;
      node.width += Math.max(before, after);
    }
  }
  return root;
}

const signedTime = time => (time > 0 ? '+' : '') + quantity(+time.toPrecision(3), 's');
const frameText = ({name, before, after}) => `${name}: ${signedTime(after - before)}, from ` +
    [before, after].map(time => quantity(+time.toPrecision(3), 's')).join(' to ');

// The zoomed frame and its callers take the whole width.
function drawFlames(box, root, zoomed) {
  const frames = [], callers = new Set();
  for (let node = zoomed; node; node = node.parent) callers.add(node);
  const place = (node, left, depth) => {
    const width = callers.has(node) ? 1 : node.width / zoomed.width;
    if (width < 0.004) return;
    const button = document.createElement('button'), part = (node.after - node.before) / node.width;
    button.textContent = node.name + (Math.abs(part) < 0.1 ? '' : ' ' + signedTime(node.after - node.before));
    button.className = part > 0 ? 'regression' : 'improvement';
    button.setAttribute('aria-label', frameText(node));
    button.tabIndex = node === zoomed ? 0 : -1;
    button.style.cssText = `left: ${100 * left}%; width: ${100 * width}%; top: ${26 * depth}px; ` +
                           `--part: ${55 * Math.abs(part)}%`;
    frames.push({node, button, depth});
    const isAbove = callers.has(node) && node !== zoomed;
    for (const child of [...node.children.values()].sort((a, b) => b.width - a.width)) {
      if (isAbove && !callers.has(child)) continue;
      place(child, left, depth + 1);
      left += child.width / zoomed.width;
    }
  };
  place(root, 0, 0);
  box.replaceChildren(...frames.map(frame => frame.button));
  box.style.height = 26 * (1 + Math.max(...frames.map(frame => frame.depth))) + 'px';
  return frames;
}

for (const figure of document.querySelectorAll('[data-stacks]')) {
  const [box, readout] = figure.children, root = callTree(JSON.parse(figure.dataset.stacks));
  let frames = drawFlames(box, root, root);
  const frameAt = event => frames.find(frame => frame.button === event.target);
  const focus = node => frames.find(frame => frame.node === node)?.button.focus();
  const zoom = node => { frames = drawFlames(box, root, node); focus(node); };
  for (const kind of ['focusin', 'mouseover']) {
    box.addEventListener(kind, event => {
      if (frameAt(event)) readout.textContent = frameText(frameAt(event).node);
    });
  }
  box.addEventListener('click', event => frameAt(event) && zoom(frameAt(event).node));
  box.addEventListener('keydown', event => {
    if (event.key === 'Escape') return zoom(root);
    const frame = frameAt(event), line = frames.filter(each => each.depth === frame.depth);
    const target = {ArrowUp: frame.node.parent,
                    ArrowDown: frames.find(each => each.node.parent === frame.node)?.node,
                    ArrowLeft: line[line.indexOf(frame) - 1]?.node,
                    ArrowRight: line[line.indexOf(frame) + 1]?.node};
    if (!(event.key in target)) return;
    event.preventDefault();
    focus(target[event.key]);
  });
  figure.hidden = false;
}
)js";

}  // namespace benchjudge::detail
