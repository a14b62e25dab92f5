// What can be ranked: the columns of each level, and what its filters look at.

const numberColumn = (name, values, format = number, style = "") => ({
  name,
  style: `number ${style}`,
  cell: (row) => format(values[row]),
  key: (row) => values[row],
  descending: true,
});
const rankColumn = (ranks) => ({ ...numberColumn("Rank", ranks, number, "muted ordinal"), descending: false });
const subjectColumn = (name, cell, key) => ({ name, style: "subject", cell, key });
const shareColumn = (shares) => numberColumn("Share of\u00a0risk", shares, share);
const factColumns = (facts) => [
  numberColumn("Lines", facts.sloc),
  numberColumn("Changes last\u00a0year", facts.revisions_last_year),
  numberColumn("Fixes last\u00a0year", facts.fixes_last_year),
  ...(facts.coverage ? [numberColumn("Tested", facts.coverage, covered)] : []),
];

function fileLevel(files) {
  return {
    lead: "The files that are likely to need the most bug fixes. Those too close to tell apart share a rank.",
    order: indices(files.path.length),
    text: (row) => files.path[row],
    file: (row) => row,
    language: (row) => files.language[row],
    fixes: files.facts.fixes_last_year,
    columns: [
      rankColumn(files.rank),
      subjectColumn(
        "File",
        (row) => fileLink(files.path[row]),
        (row) => files.path[row],
      ),
      shareColumn(files.share),
      ...factColumns(files.facts),
      { name: "Why", style: "why", cell: (row) => reasonList(reasonsOf(files, row).slice(0, 2), true) },
    ],
  };
}

function packageLevel(packages) {
  const isDeclared = packages.name.some(Boolean);
  function link(row) {
    const [path, name] = [packages.path[row], packages.name[row]];
    const href = `${addressOf({ section: "map", zoom: printable(path) })}&skip=`;
    if (!isDeclared) return el("a", { href }, path === "." ? "(everything)" : pathParts(path));
    return [el("a", { href }, name ?? "(in no package)"), name && name !== path && el("small", {}, path)];
  }
  const times = (value) => `${value.toFixed(1)}×`;
  const kinds = isDeclared ? "packages" : "folders, subfolders included,";
  return {
    kind: isDeclared ? "packages" : "folders",
    lead: `The ${kinds} with the most risk for the time that they take to read. Choose one to see it on the map.`,
    order: indices(packages.path.length),
    text: (row) => `${packages.path[row]} ${packages.name[row] ?? ""}`,
    columns: [
      rankColumn(packages.rank),
      subjectColumn(isDeclared ? "Package" : "Folder", link, (row) => packages.name[row] ?? packages.path[row]),
      numberColumn("Against the\u00a0average", packages.against_average, times),
      numberColumn("Risk per line", packages.times, times),
      shareColumn(packages.share),
      numberColumn("Files", packages.files),
      numberColumn("Lines", packages.sloc),
    ],
  };
}

/** An owner who may be a person has no rank, and is in no order of risk. */
function teamLevel(allTeams) {
  const teams = allTeams.filter(({ rank, name }) => rank || name === UNOWNED);
  const column = (key) => teams.map((team) => team[key]);
  const link = ({ name }) =>
    el("a", { href: `${addressOf({ section: "reading", team: printable(name) })}&stop=` }, teamTitle(name));
  return {
    lead: "The risk in each team's code. Choose one to see its own list.",
    note: teams.length < allTeams.length && "Owners who may be people are not ranked.",
    order: indices(teams.length),
    text: (row) => teams[row].name,
    columns: [
      rankColumn(column("rank")),
      subjectColumn(
        "Team",
        (row) => link(teams[row]),
        (row) => teams[row].name,
      ),
      shareColumn(column("share")),
      numberColumn(
        "Files",
        column("files").map(({ length }) => length),
      ),
      numberColumn("Lines", column("sloc")),
    ],
  };
}

function functionLines(files, { file, first, span, ranges }, row) {
  return linesLinks(files.path[file[row]], ranges[row] ?? [[first[row], first[row] + span[row]]]);
}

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
    file: (row) => functions.file[row],
    language: (row) => files.language[functions.file[row]],
    fixes: functions.facts.fixes_last_year,
    columns: [
      rankColumn(ranks),
      subjectColumn(
        "Function",
        (row) => [functions.name[row], where(row)],
        (row) => functions.name[row],
      ),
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
