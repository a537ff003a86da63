"use strict";
const report = JSON.parse(document.getElementById("report").textContent);
const SEVERITIES = ["breaking", "additive", "docs"];
const PAGE_SIZE = 200;
const byId = (id) => document.getElementById(id);

// Children are appended as nodes or as text, never parsed, so nothing in a report can become markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

let chosenService = null;
let matches = [];
let shown = 0;

function hunk([file, text]) {
  const classes = { "+": "added", "-": "removed", " ": "" };
  const lines = text.split("\n").map((line) => element("span", classes[line[0]] ?? "quiet", line));
  return element("div", "", element("code", "about", file), element("pre", "", ...lines));
}

function details(change) {
  const rule = report.rules[change.id];
  const about = element("div", "", element("p", "about", rule.explanation));
  if (change.words.length) {
    about.append(element("p", "", ...change.words.flatMap(([tag, words]) => [element(tag, "", words), " "])));
  }
  if (rule.advice) about.append(element("p", "", rule.advice));
  report.targets.forEach((target, number) => {
    const list = element("ul", "");
    for (const [, place, remark] of change.hits.filter((hit) => hit[0] === number)) {
      list.append(element("li", "", element("code", "", place), remark && ` (${remark})`));
    }
    if (target.outputs.includes(change.index)) list.append(element("li", "", "Check whether its program reads this."));
    if (list.children.length) about.append(element("b", "", target.name), list);
  });
  if (!change.hunks.length) return element("div", "body", about);
  return element("div", "body with-hunks", about, element("div", "", ...change.hunks.map(hunk)));
}

function finding(change) {
  const summary = element("summary", "", change.path ? element("code", "", change.path) : "It", ` ${change.message}`);
  summary.append(element("span", "id", change.id));
  if (change.hits.length) summary.append(element("span", "touches", `concerns ${change.hits.length}`));
  const node = element("details", change.severity, summary);
  summary.addEventListener("click", () => node.append(details(change)), { once: true });
  return node;
}

function showMore() {
  const end = Math.min(matches.length, shown + PAGE_SIZE);
  for (; shown < end; shown++) {
    const change = matches[shown];
    if (matches[shown - 1]?.token !== change.token) byId("findings").append(element("h3", "", change.token));
    byId("findings").append(finding(change));
  }
  byId("more").hidden = shown === matches.length;
  const place = chosenService === null ? "" : ` in ${chosenService || "no service"}`;
  byId("status").textContent = matches.length ? `Showing ${shown} of ${matches.length}${place}.` : `Nothing matches${place}.`;
}

// The services with the most breaking changes come first.
function drawChart(changes) {
  const counts = new Map();
  for (const { service, severity } of changes) {
    if (!counts.has(service)) counts.set(service, { breaking: 0, additive: 0, docs: 0, all: 0 });
    counts.get(service)[severity]++;
    counts.get(service).all++;
  }
  if (!counts.has(chosenService)) chosenService = null;
  const rows = [...counts].sort(([, a], [, b]) => b.breaking - a.breaking || b.all - a.all);
  const longest = Math.max(...rows.map(([, count]) => count.all));
  byId("chart").replaceChildren(...rows.map(([service, count]) => {
    const bar = element("span", "bar");
    for (const severity of SEVERITIES.filter((severity) => count[severity])) {
      bar.appendChild(element("span", severity)).style.width = `${(100 * count[severity]) / longest}%`;
    }
    const row = element("button", "", element("span", "name", service || "(no service)"), bar, element("span", "count", count.all));
    row.title = `${service}: ${SEVERITIES.map((severity) => `${count[severity]} ${severity}`).join(", ")}`;
    row.setAttribute("aria-pressed", service === chosenService);
    row.addEventListener("click", () => {
      chosenService = service === chosenService ? null : service;
      update();
      byId("chart").querySelector('[aria-pressed="true"]')?.focus();
    });
    return row;
  }));
}

function update() {
  const terms = byId("search").value.toLowerCase().split(/\s+/);
  const target = byId("target").value;
  const concerns = (change) =>
    change.hits.some((hit) => hit[0] === Number(target)) || report.targets[target].outputs.includes(change.index);
  const found = report.changes.filter((change) => (!target || concerns(change)) && terms.every((term) => change.text.includes(term)));
  for (const severity of SEVERITIES) {
    byId(severity).nextElementSibling.textContent = found.filter((change) => change.severity === severity).length;
  }
  const checked = found.filter((change) => byId(change.severity).checked);
  drawChart(checked);
  matches = checked.filter((change) => chosenService === null || change.service === chosenService);
  shown = 0;
  byId("findings").replaceChildren();
  showMore();
}

report.changes.forEach((change, index) => {
  change.index = index;
  change.severity = report.rules[change.id].severity;
  const places = change.hits.map((hit) => hit[1]).join(" ");
  const words = change.words.map((piece) => piece[1]).join(" ");
  change.text = `${change.token} ${change.path} ${change.message} ${change.id} ${places} ${words}`.toLowerCase();
});
document.title = byId("title").textContent = report.title;
byId("summary").textContent = report.summary;
report.targets.forEach((target, number) => {
  byId("notes").before(element("p", "", element("b", "", target.name), `: ${target.verdict}. ${target.notes.join(" ")}`));
  byId("target").append(new Option(`Only what concerns ${target.name}`, number));
});
byId("target").prepend(new Option("All changes", ""));
byId("target").value = report.targets.length === 1 ? "0" : "";
byId("target").hidden = !report.targets.length;
byId("notes").append(...report.notes.map((note) => element("p", "", note)));
// The most severe kind that there is starts out checked.
if (report.changes.length) byId(report.changes[0].severity).checked = true;
byId("filters").addEventListener("input", update);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
update();
