// Tables. A column has a `name`, a `cell` for a row, and may have a `style` and a `key` to sort by.

const MOST_ROWS_PRINTED = 2000;
let printing = false;

function setPrinting(now) {
  if (printing === now) return;
  printing = now;
  for (const list of document.querySelectorAll(".paged")) list.dispatchEvent(new Event("redraw"));
}

addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", (media) => setPrinting(media.matches));

const plainHeading = (column) => el("th", { scope: "col", class: column.style }, column.name);

function table(columns, rows, heading = plainHeading) {
  const cell = (column, row) => el("td", { class: column.style, "data-name": column.name }, column.cell(row));
  const body = el(
    "tbody",
    {},
    rows.map((row) =>
      el(
        "tr",
        {},
        columns.map((column) => cell(column, row)),
      ),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, columns.map(heading))), body);
}

/**
 * Shows one page of rows at a time, and prints them all. Returns the function that fills it.
 * The buttons are above the rows, where no row's height can move them. `onTurn` is told the page, from 1.
 */
function pagedTable(node, size, onTurn = () => {}) {
  let [content, page] = [{ rows: [] }, 1];
  const body = el("div", { class: "folds" });
  const status = el("small", { role: "status" });
  const turner = (name, step) => el("button", { type: "button", click: () => turn(page + step) }, name);
  const [previous, next] = [turner("Previous", -1), turner("Next", 1)];
  const buttons = el("span", { class: "screen-only" }, previous, next);
  const lastPage = () => Math.max(Math.ceil(content.rows.length / size), 1);
  show(node, el("div", { class: "controls pager" }, status, buttons), body);
  node.classList.add("paged");
  node.addEventListener("redraw", draw);

  function turn(to) {
    if (to < 1 || to > lastPage()) return;
    // A shorter page would pull up whatever is scrolled to its end.
    body.style.setProperty("--tallest", `${body.offsetHeight}px`);
    page = to;
    draw();
    onTurn(page);
  }

  function draw() {
    const { rows, columns, heading, note } = content;
    const first = printing ? 0 : (page - 1) * size;
    const shown = rows.slice(first, first + (printing ? MOST_ROWS_PRINTED : size));
    const range = `${number(first + 1)}–${number(first + shown.length)} of ${number(rows.length)}.`;
    // Browsers repeat a table's head on each sheet without the text of its buttons.
    show(body, shown.length > 0 && table(columns, shown, printing ? plainHeading : heading));
    show(status, shown.length ? range : "Nothing to show.", " ", note);
    buttons.hidden = rows.length <= size;
    // A button that was disabled outright would drop the keyboard's place.
    previous.setAttribute("aria-disabled", page === 1);
    next.setAttribute("aria-disabled", page === lastPage());
  }

  return (newContent, wantedPage) => {
    if (newContent.rows.length !== content.rows.length) body.style.removeProperty("--tallest");
    content = newContent;
    page = Math.min(Math.max(parseInt(wantedPage) || 1, 1), lastPage());
    draw();
  };
}

/** The first page is left out of the address. */
const pageInView = (name, section) => (page) => changeView({ [name]: page > 1 ? String(page) : "", section });
