// The page's data, as quality_gate/results/page.py describes it, and links to what it names.

const about = byId("data").dataset;
const loading = new Map();

/** Each part is unpacked when it is first needed. */
function load(name) {
  if (!loading.has(name)) loading.set(name, unpack(byId(`data-${name}`).textContent));
  return loading.get(name);
}

/** As Python's `quote` does it, also for a byte that was not UTF-8. */
function quoted(path) {
  const escaped = (character) => "%" + (character.charCodeAt(0) & 255).toString(16).toUpperCase();
  const quote = (found) => (/[!'()*\p{Cs}]/u.test(found) ? escaped(found) : encodeURIComponent(found));
  return path.replace(/[^\w./~-]/gu, quote);
}

/** In the view a path is printable, so that it comes back from the address as it went in. */
const fileAddress = (path) => addressOf({ file: printable(path) });
const sourceAddress = (path) => `${about.address}/${about.commit}/${quoted(path)}`;

/** The folders are set more quietly than the name, and a narrow column breaks after a slash. */
function pathParts(path) {
  const folders = path
    .split("/")
    .slice(0, -1)
    .map((name) => [`${name}/`, el("wbr")]);
  return [el("span", { class: "folders" }, folders), baseName(path)];
}

const fileLink = (path) => el("a", { href: fileAddress(path) }, pathParts(path));

const RANGES_SHOWN = 3;
const rangeText = ([first, last], dash = "–") => (first === last ? String(first) : `${first}${dash}${last}`);

/** A function that holds others has several ranges of its own. Those after the first few are a click away. */
function linesLinks(path, ranges) {
  const links = ranges.map((range, index) => {
    const href = about.address ? `${sourceAddress(path)}#L${range[0]}` : null;
    const word = ranges.length === 1 && range[0] === range[1] ? "line " : "lines ";
    const end = index < ranges.length - 1 ? "," : href && "\u00a0↗";
    return [el("a", { href }, index === 0 && word, rangeText(range), end), " "];
  });
  const rest = links.length > RANGES_SHOWN + 1 ? links.splice(RANGES_SHOWN) : null;
  const more = rest && el("details", {}, el("summary", {}, `and ${rest.length} more`), rest);
  return el("div", { class: "lines" }, links, more);
}

function commitLink(commit) {
  const href = about.address ? `${about.address.replace(/blob$/, "commit")}/${commit}` : null;
  return el("a", { class: "code", href }, commit.slice(0, 8));
}

/** For each file, 0 to 4: how many of the legend's bands it is in. Equal risks get the same, calmer band. */
function riskBands(files) {
  const sorted = Float64Array.from(files.share).sort().reverse();
  const limits = [0.5, 0.25, 0.1, 0.03].map((top) => sorted[Math.ceil(top * sorted.length)] ?? Infinity);
  return files.share.map((part) => limits.filter((limit) => part > limit).length);
}

const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);
const covered = (value) => (value == null ? "-" : percent(value / 100));
const reasonsOf = (files, file) => files.reasons[file].map((place) => files.reason_texts[place]);
const fileSummary = (files, file) =>
  `${files.path[file]}: ${counted(files.facts.sloc[file], "line")}, ${share(files.share[file])} of the risk`;
