// The ranking, to sort, filter and search.

const sortName = (column) => column.name.toLowerCase().replace(/\s+/g, "-");

/** Each filter in force, as a test of a row and in words. */
function filtersOf(level, team) {
  const search = (view.search ?? "").trim();
  const words = search.toLowerCase().split(/\s+/);
  const matches = (row) => words.every((word) => level.text(row).toLowerCase().includes(word));
  return [
    search && { test: matches, words: `matching “${search}”` },
    level.language &&
      view.language && { test: (row) => level.language(row) === view.language, words: `in ${view.language}` },
    level.fixes && view.fixed && { test: (row) => level.fixes[row] > 0, words: "fixed in the last year" },
    level.file &&
      team && {
        test: (row) => team.owns(level.file(row)),
        words: `owned by ${team.name === UNOWNED ? "nobody" : team.name}`,
      },
  ].filter(Boolean);
}

function sortingOf({ columns }) {
  const column = columns.find((each) => each.key && sortName(each) === view.sort) ?? columns[0];
  return { column, descending: Boolean(column.descending) !== Boolean(view.reverse) };
}

const changeRanking = (changes) => changeView({ ...changes, page: "", section: "ranking" });

function sortingHeading(sorting) {
  return (column) => {
    if (!column.key) return plainHeading(column);
    const isSorted = column === sorting.column;
    const direction = isSorted ? (sorting.descending ? "descending" : "ascending") : null;
    function click() {
      changeRanking({ sort: sortName(column), reverse: isSorted && !view.reverse ? "1" : "" });
      byId("ranked").querySelector("[aria-sort] button").focus({ preventScroll: true });
    }
    const button = el("button", { type: "button", click }, column.name);
    return el("th", { scope: "col", class: column.style, "aria-sort": direction }, button);
  };
}

function startRanking({ files, packages, teams }, chosenTeam) {
  const [search, language, fixed] = ["search", "language", "fixed"].map(byId);
  const buttons = [...byId("levels").children];
  const list = pagedTable(byId("ranked"), 12, pageInView("page", "ranking"));
  const byPackage = packageLevel(packages);
  const levels = new Map([
    ["files", fileLevel(files)],
    [byPackage.kind, byPackage],
  ]);
  if (teams.length) levels.set("teams", teamLevel(teams));
  const chooseLevel = (name) => changeRanking({ level: name === "files" ? "" : name, sort: "", reverse: "" });
  let lastSorted = {};

  async function loadFunctions() {
    const functions = await load("functions");
    if (!levels.has("functions")) levels.set("functions", functionLevel(files, functions));
    draw();
  }

  function rowsOf(level, order) {
    const filters = filtersOf(level, chosenTeam());
    return order.filter((row) => filters.every(({ test }) => test(row)));
  }

  function orderOf(level, { column, descending }) {
    if (lastSorted.column !== column || lastSorted.descending !== descending) {
      lastSorted = { column, descending, order: sorted(level.order, column.key, descending) };
    }
    return lastSorted.order;
  }

  /** For a search that finds nothing: the other levels at which it finds something. */
  function hints() {
    if (!levels.has("functions")) loadFunctions();
    return [...levels].map(([name, level]) => {
      const count = rowsOf(level, level.order).length;
      const button = { type: "button", click: () => chooseLevel(name) };
      return count > 0 && el("button", button, `Show ${counted(count, `matching ${name.slice(0, -1)}`)}`);
    });
  }

  function showControls(name, level) {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === name);
    [search.value, language.value, fixed.checked] = [view.search ?? "", view.language ?? "", Boolean(view.fixed)];
    language.hidden = !level.language || (language.length < 3 && !view.language);
    fixed.parentNode.hidden = !level.fixes;
    byId("ranked-team")?.toggleAttribute("hidden", !level.file);
    show(byId("ranking-lead"), level.lead);
  }

  function draw() {
    if (view.level === "functions" && !levels.has("functions")) return loadFunctions();
    const name = levels.has(view.level) ? view.level : "files";
    const level = levels.get(name);
    const sorting = sortingOf(level);
    const rows = rowsOf(level, orderOf(level, sorting));
    const note = [level.note, !rows.length && view.search && hints()];
    showControls(name, level);
    list({ rows, columns: level.columns, heading: sortingHeading(sorting), note }, view.page);
    const filters = filtersOf(level, chosenTeam())
      .map(({ words }) => words)
      .join(", ");
    const order = `by ${sorting.column.name.toLowerCase()}, ${sorting.descending ? "descending" : "ascending"}`;
    show(byId("in-force"), filters ? `Only ${name} ${filters}` : `All ${name}`, `; ${order}.`);
  }

  for (const button of buttons) button.addEventListener("click", () => chooseLevel(button.value));
  search.addEventListener("input", () => changeRanking({ search: search.value }));
  language.addEventListener("input", () => changeRanking({ language: language.value }));
  fixed.addEventListener("input", () => changeRanking({ fixed: fixed.checked ? "1" : "" }));
  language.append(...[...new Set(files.language)].sort().map((name) => el("option", {}, name)));
  return follow(["level", "search", "language", "fixed", "team", "sort", "reverse", "page"], draw);
}
