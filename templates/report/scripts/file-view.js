// The view of one file: what `quality-gate explain` says of it. Its address can be passed on.

const part = (title, ...children) => el("section", { class: "whole" }, el("h3", {}, title), children);
const aside = (text) => el("p", { class: "muted" }, text);
const sideBySide = (...parts) => el("div", { class: "columns" }, parts);
const listOr = (items, otherwise) => (items.length ? el("ul", { class: "plain" }, items) : aside(otherwise));
const UNKNOWN_PAST = "Unknown: this clone has too little of its history.";
const wordsAt = ({ texts, rows }, row) => texts[rows[row]];

function measureOf({ details, file }, name) {
  const { values, percentiles, rows, meaning } = details.metrics.find((metric) => metric.name === name) ?? {};
  const percentile = percentiles?.[rows[file]];
  return { name, meaning, value: values?.[rows[file]], worseThan: percentile == null ? "-" : `${percentile}%` };
}

function fileHead({ files, details, file }) {
  const path = files.path[file];
  const figure = (value, label) => el("div", {}, el("dt", {}, label), el("dd", {}, value));
  const problem = details.problems[file];
  return [
    el("h2", { id: "file-name" }, pathParts(path)),
    about.address && el("p", {}, el("a", { href: sourceAddress(path) }, "Open the source\u00a0↗")),
    el(
      "dl",
      { class: "stats" },
      figure(`${number(files.rank[file])} of ${number(files.path.length)}`, "rank by risk"),
      figure(share(files.share[file]), "of all the risk"),
      figure(number(files.facts.sloc[file]), "lines of code"),
      files.facts.coverage?.[file] != null && figure(covered(files.facts.coverage[file]), "of its lines are tested"),
    ),
    problem && el("p", { class: "notice" }, `It was analysed only in part, and may be worse than shown: ${problem}.`),
  ];
}

function advice({ files, functions, details, file }) {
  const sentence = ({ words, percent }) =>
    wordsAt(words, file) && `${wordsAt(words, file)}. Its risk would fall by ${percent[file]}%.`;
  const [ofFile, ofFunction] = [sentence(details.file_edit), sentence(details.function_edit)];
  const row = details.edited_function[file];
  const start = ofFunction && [el("strong", {}, functions.name[row]), " ", functionLines(files, functions, row)];
  return el(
    "section",
    { class: "card advice whole" },
    el("h3", {}, "The edit that would help most"),
    ofFile && el("p", {}, ofFile),
    ofFunction && el("div", {}, "Start with ", start, el("br"), ofFunction),
    !ofFile && !ofFunction && aside("None: no change to one measure of its code would lower its risk much."),
  );
}

function factors(subject, mendable) {
  const { details, file } = subject;
  const own = details.factors.filter((factor) => factor.mendable === mendable);
  own.sort((a, b) => b.percent[file] - a.percent[file]);
  const counts = own.some((factor) => factor.percent[file] > 0);
  const total = mendable ? details.mendable_percent[file] : counts * (100 - details.mendable_percent[file]);
  const measure = (factor) => measureOf(subject, factor.name);
  const words = (factor) => [
    capital(wordsAt(factor.words, file)),
    "\u2002",
    el("small", { title: measure(factor).meaning }, `${factor.name}: ${number(measure(factor).value)}`),
  ];
  const columns = [
    { name: "Measure", cell: words },
    { name: `Among ${about.yardstick}`, cell: (factor) => spreadChart(factor, measure(factor).value) },
    { name: "Worse than", style: "number", cell: (factor) => measure(factor).worseThan },
    { name: "Share of score", style: "number", cell: (factor) => `${factor.percent[file]}%` },
  ];
  const title = `${mendable ? "What an edit can mend" : "What is history"}: ${total}% of its score`;
  return own.length > 0 && part(title, filled(table(columns, own), { class: "factors" }, []));
}

function functionList({ files, functions, file }) {
  const rows = [];
  for (let row = functions.file.indexOf(file); functions.file[row] === file; row++) rows.push(row);
  if (!rows.length && !functionsNote()) return null;
  const columns = [
    subjectColumn("Function", (row) => [functions.name[row], " ", functionLines(files, functions, row)]),
    shareColumn(functions.share),
    ...factColumns(functions.facts),
    numberColumn("Complexity", functions.facts.cyclomatic),
  ];
  const holder = el("div");
  const list = pagedTable(holder, 8);
  list({ rows: sorted(rows, (row) => functions.share[row], true), columns, note: functionsNote() });
  return el("section", {}, el("h3", {}, "Its functions, riskiest first"), holder);
}

function fixList(subject) {
  const fixes = subject.details.fixes[subject.file].map((place) => subject.details.commits[place]);
  const count = measureOf(subject, "bug_fixes").value;
  const columns = [
    { name: "Date", style: "unbroken muted", cell: (fix) => fix.date },
    { name: "Fix", cell: (fix) => [fix.title, " ", commitLink(fix.commit)] },
  ];
  const more =
    count > fixes.length && `The latest ${fixes.length} of ${number(count)}; quality-gate explain has them all.`;
  return part(
    "The fixes behind it",
    fixes.length ? table(columns, fixes) : !more && aside(count == null ? UNKNOWN_PAST : "None was found."),
    more && el("p", {}, el("small", {}, more)),
  );
}

function trend({ details, file }) {
  const own = (quarters) => quarters.map((column) => column[file]);
  const changes = own(details.changes_by_quarter);
  const chart = changes.some(Boolean) && quartersChart(details.quarters, changes, own(details.fixes_by_quarter));
  return part("Trend", chart || aside("No change to it is known from the last three years."));
}

function partners({ files, details, file }) {
  const item = ([path, together, part]) => {
    const name = files.path.includes(path) ? fileLink(path) : el("span", {}, pathParts(path));
    return el("li", {}, name, el("span", { class: "muted" }, ` ${together} times, ${percent(part)} of its changes`));
  };
  const none = measureOf({ details, file }, "bug_fixes").value == null ? UNKNOWN_PAST : "Nothing in particular.";
  return part("What it changes with most", listOr((details.partners[file] ?? []).map(item), none));
}

function authors({ details, file }) {
  const item = ([name, part, active]) => {
    const words = ` ${percent(part)} of the work${active ? "" : ", no longer active"}`;
    return el("li", {}, name || "Someone", el("span", { class: "muted" }, words));
  };
  return part("Who knows it", listOr(details.authors[file].map(item), "That is not known."));
}

function allMeasures(subject) {
  const measures = subject.details.metrics
    .map(({ name }) => measureOf(subject, name))
    .filter(({ value }) => value != null);
  const columns = [
    { name: "Measure", cell: ({ name, meaning }) => [meaning, " ", el("code", { class: "muted" }, name)] },
    { name: "Value", style: "number", cell: ({ value }) => number(value) },
    { name: "Worse than", style: "number", cell: ({ worseThan }) => worseThan },
  ];
  const isCut = subject.details.metrics.some(({ rows }) => subject.file >= rows.length);
  const note = isCut && aside("To keep this page small, its other measures are only in quality-gate explain.");
  return el("details", {}, el("summary", {}, "Everything that was measured"), note, table(columns, measures));
}

function fileView(subject) {
  const context = el("div", { class: "stack" }, trend(subject), partners(subject), authors(subject));
  return [
    fileHead(subject),
    ownersLine(subject),
    advice(subject),
    planList(subject),
    copyList(subject),
    markList(subject),
    factors(subject, true),
    factors(subject, false),
    functionList(subject),
    sideBySide(fixList(subject), context),
    allMeasures(subject),
  ];
}

function missingFile(path, files) {
  const isNamed = (item) => item.textContent === path;
  const reason = [...document.querySelectorAll("#skipped li")].find(isNamed)?.closest("details").dataset.reason;
  const namesakes = files.path.filter((other) => baseName(other) === baseName(path)).slice(0, 10);
  const why = reason ? `It was left out: ${reason}.` : "It may have been moved, deleted or left out.";
  return [
    el("h2", { id: "file-name" }, pathParts(path)),
    el(
      "p",
      { class: "notice" },
      `This report, of ${about.name} at ${about.commit.slice(0, 10)}, has no such file. ${why}`,
    ),
    namesakes.length > 0 &&
      part("Files of the same name", listOr(namesakes.map((other) => el("li", {}, fileLink(other))))),
  ];
}

function startFileView({ files, teams }) {
  const dialog = byId("file");
  dialog.addEventListener("close", () => !dialog.open && view.file && closeFiles());
  dialog.addEventListener("click", (event) => {
    const { left, right } = dialog.getBoundingClientRect();
    if (event.target === dialog && (event.clientX < left || event.clientX > right)) dialog.close();
  });

  return follow(["file"], async () => {
    const path = view.file;
    if (!path) return dialog.close();
    const [functions, details] = await Promise.all([load("functions"), load("details")]);
    if (path !== view.file) return;
    const file = files.path.findIndex((other) => printable(other) === path);
    const subject = { files, teams, functions, details, file };
    show(byId("file-body"), file < 0 ? missingFile(path, files) : fileView(subject));
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("button").focus();
    dialog.scrollTop = 0;
  });
}
