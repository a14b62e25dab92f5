// Hands the inspection list on: as a Markdown task list for an issue or a chat, and as CSV for a spreadsheet.

const markdownText = (text) => printable(text).replace(/[\\`*_[\]<>|~&#!@$:]/g, "\\$&");

function markdownItem({ path, title, lines, effort, reasons }) {
  const box = ticks().has(tickKey({ path, lines })) ? "x" : " ";
  const cost = markdownText(`${counted(effort, "line")}, ${duration(minutesToRead(effort))}`);
  const place = markdownText(`${path}:${lines.map((range) => rangeText(range, "-")).join(", ")}`);
  const link = about.address ? `[${place}](${sourceAddress(path)}#L${lines[0][0]})` : place;
  return `- [${box}] **${markdownText(title)}** ${link} (${cost}): ${markdownText(reasons.join("; "))}`;
}

function markdownList(places, summary) {
  const heading = `What to read in ${markdownText(about.name)} at ${about.commit.slice(0, 10)}`;
  return [`## ${heading}`, "", markdownText(summary), "", ...places.map(markdownItem), ""].join("\n");
}

/** Text that a spreadsheet would run as a formula gets an apostrophe. */
function csvCell(value) {
  if (typeof value === "number") return value;
  return `"${printable(value)
    .replace(/^\s*[=+\-@]/, "'$&")
    .replaceAll('"', '""')}"`;
}

function csvList(places) {
  const row = ({ order, path, name, lines, effort, reasons }) => {
    // A spreadsheet would take a bare "3-12" for a date.
    const ranges = lines.map((range) => `L${rangeText(range, "-")}`).join(" ");
    const minutes = Number(minutesToRead(effort).toFixed(2));
    return [order, path, name ?? "", lines[0][0], ranges, effort, minutes, reasons.join("; ")].map(csvCell).join(",");
  };
  return ["\ufefforder,path,function,line,ranges,effort,minutes,reasons", ...places.map(row), ""].join("\r\n");
}

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says in `status` how it went. Where the clipboard is refused, the text is shown there, to copy by hand. */
async function copy(text, status, done) {
  try {
    await navigator.clipboard.writeText(text);
    show(status, done);
  } catch {
    const box = el("textarea", { readonly: "", rows: 6, "aria-label": "Text to copy" });
    box.value = text;
    show(status, "This browser does not let the page copy. Copy it from here:", box);
    box.select();
  }
}

/** `current` gives the list's places, and the sentences that sum it up. */
function startHandingOn(current) {
  byId("copy-list").addEventListener("click", () => {
    const { places, summary } = current();
    copy(markdownList(places, summary), byId("handed"), `Copied ${counted(places.length, "place")}.`);
  });
  byId("save-list").addEventListener("click", () =>
    download("reading-list.csv", csvList(current().places), "text/csv"),
  );
}
