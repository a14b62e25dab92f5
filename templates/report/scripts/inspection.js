// The inspection list, and the mark on its curve.

/** `whole` has the lines and the share of the risk of all the code in question, and whether that is a team's. */
function planWords(plan, budget, whole) {
  if (!whole.unread) return "All of it has been read.";
  if (!plan.rows.length) return `Nothing fits in ${counted(budget, "line")}.`;
  const [code, fixes] = whole.team ? ["this code", "its"] : ["the code", "the"];
  return [
    el("strong", {}, counted(plan.lines, "line")),
    ` (${percent(plan.lines / whole.lines)} of ${code}) in ${counted(plan.rows.length, "place")} take `,
    el("strong", {}, duration(minutesToRead(plan.lines))),
    " and should hold about ",
    el("strong", {}, percent(Math.round((1000 * plan.share) / whole.share) / 1000)),
    ` of ${fixes} coming fixes.`,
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
  { name: "Time", style: "number", cell: ({ effort }) => duration(minutesToRead(effort)) },
  { name: "Tested", style: "number", cell: ({ coverage }) => covered(coverage), needs: "coverage" },
  { name: "Why", style: "why", cell: ({ reasons }) => reasonList(reasons.slice(0, 2), true) },
  { name: "Read", style: "number tick", cell: tickBox },
];

function startInspection({ files, stops, read }, chosenTeam) {
  const wholeFiles = byId("stops").dataset.wholeFiles === "1";
  const list = pagedTable(byId("stops"), 7, pageInView("stop", "reading"));
  const columns = STOP_COLUMNS.filter(({ needs }) => !needs || files.facts[needs]);
  const showBudget = budgetControls();
  const described = stops.places.map((place, row) => {
    const path = files.path[place.file];
    const title = place.name ?? (wholeFiles ? baseName(path) : "Code outside functions");
    return { ...place, path, title, effort: stops.effort[row], part: stops.share[row] };
  });
  let [places, note] = [[], ""];

  function wholeOf(team, order) {
    if (!team) return { lines: Number(byId("budget").dataset.total), share: 1, unread: order.length };
    const done = read.filter(([file]) => team.owns(file)).map(([, part]) => part);
    const share = sumOf(done) + sumOf(order.map((row) => stops.share[row]));
    return { lines: team.sloc, share, unread: order.length, team };
  }

  follow(["budget", "stop", "team"], () => {
    const team = chosenTeam();
    const order = indices(stops.effort.length).filter((row) => !team || team.owns(stops.file[row]));
    const whole = wholeOf(team, order);
    const budget = showBudget(whole.lines);
    const plan = withinBudget(stops, order, budget);
    places = plan.rows.filter((row) => described[row]).map((row, index) => ({ ...described[row], order: index + 1 }));
    const beyond = plan.rows.length - places.length;
    note = [team && `${teamTitle(team.name)}.`, beyond && `The JSON report has the other ${number(beyond)}.`]
      .filter(Boolean)
      .join(" ");
    list({ rows: places, columns, note }, view.stop);
    show(byId("plan"), planWords(plan, budget, whole));
    show(byId("handed"));
    // The curve is that of all the code.
    byId("curve").hidden = Boolean(team);
    filled(
      byId("budget-mark"),
      { cx: `${(100 * plan.lines) / (whole.lines || 1)}%`, cy: `${100 - 100 * plan.share}%` },
      [],
    );
  });
  startTicks(described, wholeFiles);
  startHandingOn(() => ({ places, summary: `${byId("plan").textContent} ${note}`.trim() }));
}
