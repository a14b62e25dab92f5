// The inspection list, its budget and the mark on its curve.

/** The same cut as the report's: a stop that is longer than the whole budget is passed over. */
function withinBudget(stops, budget) {
  const plan = { rows: [], lines: 0, share: 0 };
  for (let row = 0; row < stops.effort.length; row++) {
    if (stops.effort[row] > budget) continue;
    if (plan.lines + stops.effort[row] > budget) break;
    plan.rows.push(row);
    plan.lines += stops.effort[row];
    plan.share += stops.share[row];
  }
  return plan;
}

function planWords(plan, budget, total) {
  if (!plan.rows.length) return `Nothing fits in ${counted(budget, "line")}.`;
  return [
    el("strong", {}, counted(plan.lines, "line")),
    ` (${percent(plan.lines / total)} of the code) in ${counted(plan.rows.length, "place")} should hold about `,
    el("strong", {}, percent(Math.round(1000 * plan.share) / 1000)),
    " of the coming fixes.",
  ];
}

function startInspection({ files, stops }) {
  const slider = byId("budget");
  const total = Number(slider.dataset.total);
  const wholeFiles = byId("stops").dataset.wholeFiles === "1";
  const list = pagedTable(byId("stops"), 7);

  function where(row) {
    const { file, name, first, last } = stops.places[row];
    const path = files.path[file];
    const title = name ?? (wholeFiles ? baseName(path) : "Code outside functions");
    return [title, " ", linesLink(path, first, last), el("small", {}, fileLink(path))];
  }

  const columns = (first) => [
    { name: "#", style: "number muted", cell: (_, place) => number(first + place + 1) },
    { name: "Where", cell: where },
    { name: "Lines", style: "number", cell: (row) => number(stops.effort[row]) },
    { name: "Why", style: "why wide-only", cell: (row) => reasonList(stops.places[row].reasons.slice(0, 2), true) },
  ];

  function update(budget) {
    const plan = withinBudget(stops, budget);
    const described = plan.rows.filter((row) => row < stops.places.length);
    const cut = described.length < plan.rows.length;
    const note = cut ? `The JSON report has the other ${number(plan.rows.length - described.length)}.` : "";
    list(described, (rows, first) => table(columns(first), rows), note);
    show(byId("plan"), planWords(plan, budget, total));
    slider.setAttribute("aria-valuetext", `${percent(budget / total)}, ${counted(budget, "line")}`);
    byId("budget-mark").setAttribute("cx", `${(100 * plan.lines) / total}%`);
    byId("budget-mark").setAttribute("cy", `${100 - 100 * plan.share}%`);
  }

  slider.value = Math.round((100 * slider.dataset.lines) / total);
  slider.addEventListener("input", () => update(Math.floor((slider.value * total) / 100)));
  update(Number(slider.dataset.lines));
}
