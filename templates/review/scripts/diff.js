// Draws hunks with their context. A line of code is a list of a class and its text, in turn.

const CONTEXT = 3;
const LINES_A_CLICK = 20;
const ROWS_A_BLOCK = 100;

/** Tabs stay, and whatever else could hide or reorder code is written out. */
const visible = (text) => text.split("\t").map(printable).join("\t");
const textOf = (line) => line.filter((_, index) => index % 2).join("");

/** `[from, to]` is the part of the line to emphasise. */
function codeOf(line, [from, to] = [0, 0]) {
  const code = document.createElement("code");
  for (let index = 0, start = 0; index < line.length; start += line[index + 1].length, index += 2) {
    const [style, text] = [line[index], line[index + 1]];
    const [head, tail] = [Math.max(from - start, 0), Math.max(to - start, 0)];
    [text.slice(0, head), text.slice(head, tail), text.slice(tail)].forEach((part, which) => {
      if (!part) return;
      if (!style && which !== 1) return code.append(visible(part));
      const run = code.appendChild(document.createElement(which === 1 ? "mark" : "span"));
      run.className = style;
      run.textContent = visible(part);
    });
  }
  return code;
}

function row(kind, number, line, emphasis) {
  const node = document.createElement(kind === "added" ? "ins" : kind === "deleted" ? "del" : "div");
  node.className = `row ${kind}`;
  node.dataset.line = number;
  node.append(codeOf(line ?? [], emphasis));
  return node;
}

/** What lies between the common start and the common end of two lines, unless that is nearly all of them. */
function differingParts(oldLine, newLine) {
  const texts = [oldLine, newLine].map((line) => [...textOf(line ?? [])]);
  const shortest = Math.min(...texts.map((text) => text.length));
  let [head, tail] = [0, 0];
  while (head < shortest && texts[0][head] === texts[1][head]) head++;
  while (head + tail < shortest && texts[0].at(-1 - tail) === texts[1].at(-1 - tail)) tail++;
  if (head + tail < shortest / 2) return [];
  return texts.map((text) => [head, text.length - tail].map((end) => text.slice(0, end).join("").length));
}

class Diff {
  constructor(oldFile, newFile, hunks, notRun = []) {
    Object.assign(this, { oldLines: oldFile.old, file: newFile, hunks, notRun });
    newFile.written ??= new Set(newFile.hunks.flatMap(([, , start, count]) => indices(count).map((n) => start + n)));
  }

  rows() {
    let next = 1;
    const rows = this.hunks.flatMap((hunk, index) => {
      const between = this.gap(next, hunk[2], index ? CONTEXT : 0, CONTEXT);
      next = Math.max(next, hunk[2] + hunk[3]);
      return [...between, ...this.changed(hunk)];
    });
    return [...rows, ...this.gap(next, this.file.new.length + 1, this.hunks.length ? CONTEXT : 0, 0)];
  }

  changed([oldStart, deleted, start, added]) {
    const [oldLine, newLine] = [(n) => this.oldLines[oldStart - 1 + n], (n) => this.file.new[start - 1 + n]];
    const parts = deleted === added ? indices(added).map((n) => differingParts(oldLine(n), newLine(n))) : [];
    const written = indices(added).map((n) => {
      const node = row("added", start + n, newLine(n), parts[n]?.[1]);
      if (this.notRun.some(([first, last]) => first <= start + n && start + n <= last)) node.classList.add("not-run");
      return node;
    });
    return [...indices(deleted).map((n) => row("deleted", oldStart + n, oldLine(n), parts[n]?.[0])), ...written];
  }

  /** Lines that the change wrote, and that belong to another stop or to none, are marked. */
  context(first, end) {
    const kind = (line) => (this.file.written.has(line) ? "elsewhere" : "kept");
    return indices(Math.max(end - first, 0)).map((n) => row(kind(first + n), first + n, this.file.new[first + n - 1]));
  }

  /** The lines from `first` up to `end`: a few at either edge, and a button for more. */
  gap(first, end, atTop, atBottom) {
    const [from, to] = [first + atTop, end - atBottom];
    if (to - from <= 2) return this.context(first, end);
    const [top, bottom] = atTop || !atBottom ? [LINES_A_CLICK, atBottom && LINES_A_CLICK] : [0, LINES_A_CLICK];
    const open = () => {
      const rows = this.gap(from, to, top, bottom);
      const step = button.closest("[tabindex]");
      button.replaceWith(...rows);
      (rows.find((node) => node.matches("button")) ?? step).focus({ preventScroll: true });
    };
    const label = `Show ${to - from <= top + bottom + 2 ? "" : "more of "}${counted(to - from, "line")}`;
    const button = el("button", { type: "button", class: "more", click: open }, label);
    return [...this.context(first, from), button, ...this.context(to, end)];
  }
}

/** In blocks, so that the browser lays out only those in sight. */
function draw(holder, code) {
  if (holder.firstChild) return;
  const { stop, place, file } = holder.dataset;
  const diff = file ? { old: file, new: file, hunks: code.files[file].hunks } : code.stops[stop][place];
  const { note } = code.files[diff.new];
  if (note) return show(holder, el("p", { class: "muted" }, note));
  const rows = new Diff(code.files[diff.old], code.files[diff.new], diff.hunks, diff.notRun).rows();
  if (!rows.length) return show(holder, el("p", { class: "muted" }, "It is empty."));
  for (let start = 0; start < rows.length; start += ROWS_A_BLOCK) {
    const block = el("div", { class: "block" }, rows.slice(start, start + ROWS_A_BLOCK));
    block.style.setProperty("--rows", block.childElementCount);
    holder.append(block);
  }
}
