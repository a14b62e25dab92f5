// The inspection list, and the mark on its curve.

function planWords(plan, budget, total) {
  if (!plan.rows.length) return `Nothing fits in ${counted(budget, "line")}.`;
  return [
    el("strong", {}, counted(plan.lines, "line")),
    ` (${percent(plan.lines / total)} of the code) in ${counted(plan.rows.length, "place")} should hold about `,
    el("strong", {}, percent(Math.round(1000 * plan.share) / 1000)),
    " of the coming fixes.",
  ];
}

const STOP_COLUMNS = [
  { name: "#", style: "number muted ordinal", cell: ({ order }) => number(order) },
  {
    name: "Where",
    style: "subject",
    cell: ({ title, path, lines }) => [title, " ", linesLinks(path, lines), el("small", {}, fileLink(path))],
  },
  { name: "Lines", style: "number", cell: ({ effort }) => number(effort) },
  { name: "Why", style: "why", cell: ({ reasons }) => reasonList(reasons.slice(0, 2), true) },
];

function startInspection({ files, stops }) {
  const total = Number(byId("budget").dataset.total);
  const wholeFiles = byId("stops").dataset.wholeFiles === "1";
  const list = pagedTable(byId("stops"), 7, pageInView("stop", "reading"));
  const showBudget = budgetControls(total);
  let [places, note] = [[], ""];

  function placeAt(row, index) {
    const place = stops.places[row];
    const path = files.path[place.file];
    const title = place.name ?? (wholeFiles ? baseName(path) : "Code outside functions");
    return { ...place, order: index + 1, path, title, effort: stops.effort[row] };
  }

  follow(["budget", "stop"], () => {
    const budget = showBudget();
    const plan = withinBudget(stops, budget);
    places = plan.rows.filter((row) => row < stops.places.length).map(placeAt);
    const beyond = plan.rows.length - places.length;
    note = beyond ? `The JSON report has the other ${number(beyond)}.` : "";
    list({ rows: places, columns: STOP_COLUMNS, note }, view.stop);
    show(byId("plan"), planWords(plan, budget, total));
    show(byId("handed"));
    filled(byId("budget-mark"), { cx: `${(100 * plan.lines) / total}%`, cy: `${100 - 100 * plan.share}%` }, []);
  });
  startHandingOn(() => ({ places, summary: `${byId("plan").textContent} ${note}`.trim() }));
}
