// The ranking of folders, files and functions, to sort, filter and search.

const numberColumn = (name, values, format = number, style = "wide-only") => ({
  name,
  style: `number ${style}`,
  cell: (row) => format(values[row]),
  key: (row) => values[row],
  descending: true,
});
const rankColumn = (ranks) => ({ ...numberColumn("Rank", ranks, number, "muted"), descending: false });
const shareColumn = (shares) => numberColumn("Share of\u00a0risk", shares, share, "");
const factColumns = (facts) => [
  numberColumn("Lines", facts.sloc),
  numberColumn("Changes last\u00a0year", facts.revisions_last_year),
  numberColumn("Fixes last\u00a0year", facts.fixes_last_year),
];

function fileLevel(files) {
  return {
    lead: "The files that are likely to need the most bug fixes. Those too close to tell apart share a rank.",
    order: indices(files.path.length),
    text: (row) => files.path[row],
    language: (row) => files.language[row],
    fixes: files.facts.fixes_last_year,
    columns: [
      rankColumn(files.rank),
      { name: "File", cell: (row) => fileLink(files.path[row]), key: (row) => files.path[row] },
      shareColumn(files.share),
      ...factColumns(files.facts),
      { name: "Why", style: "why wide-only", cell: (row) => reasonList(reasonsOf(files, row).slice(0, 2), true) },
    ],
  };
}

function folderLevel(folders, zoom) {
  const link = (path) => {
    const click = () => setTimeout(zoom, 0, path);
    return el("a", { href: "#map", click }, path === "." ? "(everything)" : pathParts(path));
  };
  return {
    lead: "The folders with the most risk for their size, subfolders included. Choose one to see it on the map.",
    order: indices(folders.path.length),
    text: (row) => folders.path[row],
    columns: [
      rankColumn(folders.rank),
      { name: "Folder", cell: (row) => link(folders.path[row]), key: (row) => folders.path[row] },
      numberColumn("Risk per line", folders.times, (times) => `${times.toFixed(1)}× average`, ""),
      numberColumn("Share of risk", folders.share, share),
      numberColumn("Files", folders.files),
      numberColumn("Lines", folders.sloc),
    ],
  };
}

const functionLines = (files, functions, row) =>
  linesLink(files.path[functions.file[row]], functions.first[row], functions.first[row] + functions.span[row]);

function functionsNote() {
  const leftOut = Number(byId("ranked").dataset.leftOut);
  return leftOut ? `The repository's ${number(leftOut)} calmest functions are only in the JSON report.` : "";
}

function functionLevel(files, functions) {
  const order = indices(functions.name.length).sort((a, b) => functions.share[b] - functions.share[a]);
  const ranks = new Uint32Array(order.length);
  order.forEach((row, place) => {
    const tied = functions.share[row] === functions.share[order[place - 1]];
    ranks[row] = tied ? ranks[order[place - 1]] : place + 1;
  });
  const pathOf = (row) => files.path[functions.file[row]];
  const where = (row) => [" ", functionLines(files, functions, row), el("small", {}, fileLink(pathOf(row)))];
  return {
    lead: "The functions that are likely to need the most bug fixes, whatever their length.",
    note: functionsNote(),
    order,
    text: (row) => `${pathOf(row)} ${functions.name[row]}`,
    language: (row) => files.language[functions.file[row]],
    fixes: functions.facts.fixes_last_year,
    columns: [
      rankColumn(ranks),
      { name: "Function", cell: (row) => [functions.name[row], where(row)], key: (row) => functions.name[row] },
      shareColumn(functions.share),
      ...factColumns(functions.facts),
      numberColumn("Complexity", functions.facts.cyclomatic),
    ],
  };
}

/** What is unknown goes last, either way. */
function sorted(rows, key, descending) {
  const sign = descending ? -1 : 1;
  const known = rows.filter((row) => key(row) != null);
  known.sort((a, b) => (key(a) < key(b) ? -sign : key(a) > key(b) ? sign : 0));
  return known.concat(rows.filter((row) => key(row) == null));
}

function startRanking({ files, folders }, zoom) {
  const [search, language, fixed] = ["search", "language", "fixed"].map(byId);
  const buttons = [...byId("levels").children];
  const list = pagedTable(byId("ranked"), 12);
  let level, sortedBy, descending, order;

  function heading(column) {
    const direction = column === sortedBy ? (descending ? "descending" : "ascending") : null;
    const name = column.key ? el("button", { type: "button", click: () => sortBy(column) }, column.name) : column.name;
    return el("th", { scope: "col", class: column.style, "aria-sort": direction }, name);
  }

  function sortBy(column) {
    descending = column === sortedBy ? !descending : Boolean(column.descending);
    sortedBy = column;
    order = sorted(level.order, column.key, descending);
    update();
    byId("ranked").querySelector("[aria-sort] button").focus();
  }

  function update() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = words.map((word) => (row) => level.text(row).toLowerCase().includes(word));
    if (level.language && language.value) tests.push((row) => level.language(row) === language.value);
    if (level.fixes && fixed.checked) tests.push((row) => level.fixes[row] > 0);
    const rows = order.filter((row) => tests.every((test) => test(row)));
    list(rows, (page) => table(level.columns, page, heading), level.note);
  }

  function choose(name, chosen) {
    [level, sortedBy, descending, order] = [chosen, chosen.columns[0], false, chosen.order];
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === name);
    language.hidden = !level.language || language.length < 3;
    fixed.parentNode.hidden = !level.fixes;
    show(byId("ranking-lead"), level.lead);
    update();
  }

  const levels = {
    files: () => fileLevel(files),
    folders: () => folderLevel(folders, zoom),
    functions: async () => functionLevel(files, await load("functions")),
  };
  for (const button of buttons) {
    button.addEventListener("click", async () => choose(button.value, await levels[button.value]()));
  }
  for (const control of [search, language, fixed]) control.addEventListener("input", update);
  language.append(...[...new Set(files.language)].sort().map((name) => el("option", {}, name)));
  choose("files", levels.files());
}
