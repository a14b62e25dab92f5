// The page's data, as quality_gate/results/page.py describes it, and links to what it names.

const about = byId("data").dataset;
const loading = new Map();

/** Each part is unpacked when it is first needed. */
function load(name) {
  if (!loading.has(name)) loading.set(name, unpack(byId(`data-${name}`).textContent));
  return loading.get(name);
}

function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** As Python's `quote` does it, also for a byte that was not UTF-8. */
function quoted(path) {
  const escaped = (character) => "%" + (character.charCodeAt(0) & 255).toString(16).toUpperCase();
  const quote = (found) => (/[!'()*\p{Cs}]/u.test(found) ? escaped(found) : encodeURIComponent(found));
  return path.replace(/[^\w./~-]/gu, quote);
}

const FILE_HASH = "#file=";
const fileAddress = (path) => FILE_HASH + quoted(path);
const sourceAddress = (path) => `${about.address}/${about.commit}/${quoted(path)}`;

/** The folders are set more quietly than the name, and a narrow column breaks after a slash. */
function pathParts(path) {
  const folders = path.split("/").slice(0, -1).map((name) => [`${name}/`, el("wbr")]);
  return [el("span", { class: "folders" }, folders), baseName(path)];
}

const fileLink = (path) => el("a", { href: fileAddress(path) }, pathParts(path));

function linesLink(path, first, last) {
  const text = first === last ? `line ${first}` : `lines ${first}–${last}`;
  if (!about.address) return el("span", { class: "lines" }, text);
  return el("a", { class: "lines", href: `${sourceAddress(path)}#L${first}` }, `${text}\u00a0↗`);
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

const reasonsOf = (files, file) => files.reasons[file].map((place) => files.reason_texts[place]);
const fileSummary = (files, file) =>
  `${files.path[file]}: ${counted(files.facts.sloc[file], "line")}, ${share(files.share[file])} of the risk`;
