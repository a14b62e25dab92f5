// What a file's view says of its owners, its plans, its copies and what was read of it.

const entries = (title, items) => items.length > 0 && part(title, el("ul", { class: "plain entries" }, items));
const entry = (head, ...notes) =>
  el(
    "li",
    {},
    head,
    notes.map((note) => note && el("small", {}, note)),
  );
const named = (name, path, ranges) => [el("strong", {}, name), " ", linesLinks(path, ranges)];

function ownersLine({ teams, file }) {
  const names = teams.filter((team) => team.files.includes(file)).map(({ name }) => name);
  return names.length > 0 && aside(names[0] === UNOWNED ? "Nobody owns it." : `Owned by ${names.join(", ")}.`);
}

function planList({ files, details, file }) {
  const own = details.plans.filter(({ path }) => path === files.path[file]);
  const item = (plan) => entry(named(plan.function, plan.path, [[plan.line, plan.line]]), ...plan.advice);
  return entries("How to simplify it", own.map(item));
}

function copyList({ files, details, file }) {
  const own = details.copies.filter(({ places }) => places.some(({ path }) => path === files.path[file]));
  const side = (place) => el("div", {}, named(place.function, place.path, [place.lines]), " ", fileLink(place.path));
  const item = ({ places, reason }) => entry(places.map(side), capital(reason));
  return entries("Copies", own.map(item));
}

function markList({ files, details, file }) {
  const own = details.marks.filter(({ path, status }) => path === files.path[file] && status !== "gone");
  function item({ function: name, path, lines, reason, date, note }) {
    const status = reason ? `Back in the list: ${reason}` : `Read on ${date}`;
    return entry(named(name, path, lines), status, note && `“${note.replace(/\s+/g, " ")}”`);
  }
  return entries("What was read", own.map(item));
}
