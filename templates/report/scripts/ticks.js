// Ticking stops off. The page cannot write to the repository, so it gives the command that does.

const ticks = () => new Set(view.read?.split(".").filter(Boolean));

/** Short, for the address. It holds the commit, so that a later report under the same name starts unticked. */
function tickKey({ path, lines }) {
  const mix = (hash, character) => Math.imul(hash ^ character.codePointAt(0), 16777619);
  return ([...`${about.commit}${path}:${lines[0][0]}`].reduce(mix, 2166136261) >>> 0).toString(36);
}

function tickBox(place) {
  const key = tickKey(place);
  function change() {
    const read = ticks().symmetricDifference(new Set([key]));
    changeView({ read: [...read].join("."), section: "reading" });
  }
  const label = `Read: ${place.title} in ${place.path}`;
  return el("input", {
    type: "checkbox",
    value: key,
    "aria-label": label,
    checked: ticks().has(key) ? "" : null,
    change,
  });
}

function shellWord(text) {
  const word = text.replace(/^-/, "./-");
  return /^[\w./:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `places` are all that the page describes. */
function startTicks(places, wholeFiles) {
  const [box, command, copied] = ["ticked", "mark-command", "command-copied"].map(byId);
  byId("copy-command").addEventListener("click", () => copy(command.textContent, copied, "Copied."));
  byId("clear-ticks").addEventListener("click", () => changeView({ read: "" }));
  follow(["read"], () => {
    const keys = ticks();
    const read = keys.size ? places.filter((place) => keys.has(tickKey(place))) : [];
    for (const input of byId("stops").querySelectorAll("input")) input.checked = keys.has(input.value);
    const targets = read.map(({ path, lines }) => shellWord(wholeFiles ? path : `${path}:${lines[0][0]}`));
    const held = `${counted(read.length, "place")} ticked, with ${share(sumOf(read.map(({ part }) => part)))} of the risk.`;
    box.hidden = !read.length;
    show(byId("ticked-words"), held, " To record that, run this at the repository's root:");
    show(command, `quality-gate mark --rev ${about.commit.slice(0, 12)} ${targets.join(" ")}`);
    show(copied);
  });
}
