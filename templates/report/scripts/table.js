// Tables. A column has a `name`, a `cell` for a row, and may have a `style` and a `key` to sort by.

function table(columns, rows, heading = (column) => el("th", { scope: "col", class: column.style }, column.name)) {
  const cells = (row, place) => columns.map((column) => el("td", { class: column.style }, column.cell(row, place)));
  const body = el("tbody", {}, rows.map((row, place) => el("tr", {}, cells(row, place))));
  return el("table", {}, el("thead", {}, el("tr", {}, columns.map(heading))), body);
}

/** Draws one page of rows at a time, however many there are. `draw` gets them, and the place of the first. */
function pagedTable(node, size) {
  let [rows, draw, first, note] = [[], null, 0, ""];
  const body = el("div");
  const status = el("small", { role: "status" });
  const turner = (name, step) => el("button", { type: "button", click: () => turn(first + step) }, name);
  const [previous, next] = [turner("Previous", -size), turner("Next", size)];
  const buttons = el("span", { class: "screen-only" }, previous, next);
  show(node, body, el("div", { class: "controls pager" }, status, buttons));

  function turn(to) {
    if (to < 0 || (to > 0 && to >= rows.length)) return;
    first = to;
    const page = rows.slice(first, first + size);
    const range = `${number(first + 1)}–${number(first + page.length)} of ${number(rows.length)}.`;
    show(body, draw(page, first));
    show(status, page.length ? range : "Nothing to show.", " ", note);
    buttons.hidden = rows.length <= size;
    // A button that was disabled outright would drop the keyboard's place.
    previous.setAttribute("aria-disabled", first === 0);
    next.setAttribute("aria-disabled", first + size >= rows.length);
  }

  return (newRows, newDraw, newNote = "") => {
    [rows, draw, note] = [newRows, newDraw, newNote];
    turn(0);
  };
}
