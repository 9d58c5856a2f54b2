"use strict";

const PAGE_SIZE = 100;
const COLOURS = ["#d1495b", "#2f7fd1", "#e08e0b", "#2a9d8f", "#8a5cd0", "#7f9c1c",
                 "#d45fae", "#e4632d", "#3aa9d4", "#96705b"];
const GAP_TITLES = {
  "not-fully-analysed": ["file not fully analysed", "files not fully analysed"],
  "missing-header": ["missing header", "missing headers"],
  "hidden-kernel": ["kernel hidden by #if", "kernels hidden by #if"],
  "configuration-not-parsed": ["configuration not parsed", "configurations not parsed"],
  "unknown-offload": ["offloaded region not judged", "offloaded regions not judged"],
  "unused-header": ["header that nothing includes", "headers that nothing includes"],
  "other-language": ["file in another language", "files in other languages"],
  "not-in-database": ["file with kernels outside the database", "files with kernels outside the database"],
};

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const gaps = report.gaps.filter((gap) => gap.kind !== "unjudged");
const unjudged = report.gaps.filter((gap) => gap.kind === "unjudged");
const filters = byId("filters").elements;

// Strings become text nodes, so nothing from the sources is read as markup.
function element(tag, className, children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups];
}

const checkOf = (finding) => finding.check;
const folderOf = (finding) => finding.file.slice(0, finding.file.lastIndexOf("/") + 1) || "./";
const placeOf = (at) => element("span", "place", [at.line ? `${at.file}:${at.line}` : at.file]);

function coloured(node, check) {
  const index = Object.keys(report.checks).reverse().indexOf(check);
  node.style.setProperty("--colour", COLOURS.at(index % COLOURS.length));
  return node;
}

function codeLine(margin, className, children) {
  const line = element("div", className, children);
  line.dataset.margin = margin;
  return line;
}

function excerptOf(message) {
  return message.excerpt.length > 0 && element("div", "code", message.excerpt.map((text, index) => {
    const number = message.firstLine + index;
    if (number !== message.line) return codeLine(number, "", [text]);
    const part = (from, to) => [...text].slice(from, to).join("");
    const [start, end] = [message.column - 1, message.endColumn - 1];
    return codeLine(number, "here", [part(0, start), element("mark", "", [part(start, end)]), part(end)]);
  }));
}

function fixOf(message, title) {
  const lines = message.diff.map((text) => text[0] === "@"
    ? codeLine("@", "hunk", [text.slice(1)])
    : codeLine(text[0], {"+": "added", "-": "removed"}[text[0]], [text.slice(1)]));
  return lines.length > 0 && element("div", "", [element("p", "fix", [title]), element("div", "code diff", lines)]);
}

function noteOf(note) {
  const details = element("details", "note", [
    element("summary", "", [note.text, placeOf(note)]),
    note.diff.length ? fixOf(note, "Fix that needs your judgement, which --fix-notes would make") : excerptOf(note),
  ]);
  details.open = note.diff.length > 0;
  return details;
}

function cardOf(finding) {
  const check = element("span", "check", [finding.check]);
  check.title = report.checks[finding.check] ?? "";
  return coloured(element("article", "", [
    element("div", "heading", [placeOf(finding), finding.fixable && element("span", "fixable", ["fixable"]), check]),
    element("h3", "", [finding.text]),
    excerptOf(finding),
    ...finding.notes.map(noteOf),
    fixOf(finding, "Safe fix, which --fix would make"),
  ]), finding.check);
}

// Each chart leaves out its own filter, so that its other bars stay in reach.
function matching(ignored) {
  const words = filters.words.value.toLowerCase().split(/\s+/);
  const passes = (filter, value) => filter === ignored || !filter.value || filter.value === value;
  return report.findings.filter((finding) => {
    const text = [`${finding.file}:${finding.line}`, finding.check, finding.text,
                  finding.excerpt[finding.line - finding.firstLine]].join(" ").toLowerCase();
    return passes(filters.check, checkOf(finding)) && passes(filters.folder, folderOf(finding)) &&
      (finding.fixable || !filters.fixable.checked) && words.every((word) => text.includes(word));
  });
}

function drawChart(id, filter, keyOf) {
  const groups = grouped(matching(filter), keyOf).sort((a, b) => b[1].length - a[1].length);
  byId(id).replaceChildren(...groups.map(([key, findings]) => {
    const segments = grouped(findings, checkOf).sort().map(([check, some]) => {
      const segment = coloured(element("i"), check);
      segment.style.width = `${100 * some.length / groups[0][1].length}%`;
      segment.title = `${check}: ${some.length}`;
      return segment;
    });
    const row = element("button", "", [
      element("span", "", [key]), element("span", "bar", segments), element("b", "", [`${findings.length}`])]);
    row.setAttribute("aria-pressed", filter.value === key);
    row.onclick = () => {
      filter.value = filter.value === key ? "" : key;
      update();
    };
    return row;
  }));
}

function showMore() {
  const list = byId("findings");
  const findings = matching();
  list.append(...findings.slice(list.children.length, list.children.length + PAGE_SIZE).map(cardOf));
  byId("more").hidden = list.children.length === findings.length;
}

function update() {
  drawChart("by-check", filters.check, checkOf);
  drawChart("by-folder", filters.folder, folderOf);
  byId("count").value = `${matching().length} of ${report.findings.length}`;
  byId("findings").replaceChildren();
  showMore();
}

function showTotals() {
  document.title = `gpu-tidy: ${report.project}`;
  byId("tool").append(`gpu-tidy ${report.version}`, report.shards > 1 ? `, shard ${report.shard}/${report.shards}` : "");
  byId("project").append(report.project);
  const totals = [
    ["Findings", report.findings.length],
    ["Fixable", report.findings.filter((finding) => finding.fixable).length],
    ...report.inBaseline ? [["In the baseline", report.inBaseline]] : [],
    ["Kernels analysed", report.kernels],
    ["Files analysed", report.files],
  ];
  for (const [name, count] of totals)
    byId("totals").append(element("div", "", [element("dt", "", [name]), element("dd", "", [`${count}`])]));
}

function gapList(title, some) {
  const details = element("details", "", [
    element("summary", "", [title]),
    element("ul", "", some.map((gap) => element("li", "", [placeOf(gap), gap.text])))]);
  details.open = some.length <= 20;
  return details;
}

function showUnjudged() {
  const asked = report.tallies.filter((tally) => tally.judged + tally.unjudged > 0);
  byId("unjudged").append(
    ...asked.map((tally) => element("p", "", [`${tally.name}: ${tally.judged} judged, ${tally.unjudged} unjudged`])),
    ...grouped(unjudged, (gap) => gap.file).map(([file, some]) => gapList(`${some.length} in ${file}`, some)));
  byId("unjudged").hidden = asked.length === 0;
}

function showGaps() {
  const titles = grouped(gaps, (gap) => gap.kind).map(([kind, some]) => {
    const title = `${some.length} ${GAP_TITLES[kind][some.length === 1 ? 0 : 1]}`;
    byId("unseen").append(gapList(title, some));
    return title;
  });
  byId("caveat").append(`Some code was not seen: ${titles.join(", ")}.`);
  byId("caveat").hidden = byId("unseen").hidden = titles.length === 0;
}

function showFindings() {
  for (const [filter, keyOf] of [[filters.check, checkOf], [filters.folder, folderOf]])
    for (const key of [...new Set(report.findings.map(keyOf))].sort()) filter.add(new Option(key, key));
  byId("filters").oninput = update;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("more").onclick = showMore;
  update();
}

function showNoFindings() {
  byId("charts").hidden = byId("filters").hidden = true;
  const empty = element("p", "", [
    report.inBaseline ? "No new findings" : "No findings", gaps.length ? " in the code that was seen." : "."]);
  empty.id = "empty";
  byId("findings").append(empty);
}

showTotals();
showGaps();
showUnjudged();
if (report.findings.length) showFindings();
else showNoFindings();
