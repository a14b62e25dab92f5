// The view: all that the reader has chosen. It lives in the address, as `#section&name=value&...`, so that a reload,
// a link and Back all show the same. Controls only change the view, and each part of the page draws itself from it.

/** Opening a file and zooming the map are steps that Back undoes. Other changes amend the present step. */
const STEPS = ["file", "zoom", "skip"];
const followers = [];
let view = viewOf(location.hash);
let filesOpened = history.state?.filesOpened ?? 0;
let closingFiles = false;

function viewOf(hash) {
  const [, section = "", rest] = hash.match(/^#?(?:([a-z-]+)(?:&|$))?(.*)/s);
  return { ...Object.fromEntries(new URLSearchParams(rest)), ...(section && { section }) };
}

function addressOf({ section, ...chosen }) {
  const pairs = Object.entries(chosen).filter(([, value]) => value);
  return "#" + [section, ...pairs.map((pair) => pair.map(quoted).join("="))].filter(Boolean).join("&");
}

/** Draws now, and again whenever one of the names changes in the view. */
function follow(names, draw) {
  followers.push({ names, draw });
  return draw();
}

const differs = (other, names) => names.some((name) => (view[name] ?? "") !== (other[name] ?? ""));

function showView(next) {
  const stale = followers.filter(({ names }) => differs(next, names));
  view = next;
  for (const { draw } of stale) draw();
}

const saveView = () => history.replaceState({ filesOpened }, "", addressOf(view));

function changeView(changes) {
  const next = { ...view, ...changes };
  if (differs(next, STEPS)) {
    filesOpened = next.file ? filesOpened + 1 : 0;
    history.pushState({ filesOpened }, "", addressOf(next));
  }
  showView(next);
  saveView();
}

/** Goes back over the files that were opened, so that Back is left with no step that does nothing. */
function closeFiles() {
  if (closingFiles) return;
  closingFiles = filesOpened > 0;
  if (closingFiles) history.go(-filesOpened);
  else {
    showView({ ...view, file: "" });
    saveView();
  }
}

function goToSection() {
  const section = byId(view.section);
  section?.setAttribute("tabindex", -1);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

function startView() {
  addEventListener("popstate", ({ state }) => {
    const next = viewOf(location.hash);
    if (closingFiles) next.file = "";
    // An address that was typed in has no state yet.
    filesOpened = state?.filesOpened ?? (next.file ? filesOpened + 1 : 0);
    closingFiles = false;
    showView(next);
    saveView();
    if (!state) goToSection();
  });

  // A link within the page changes what it names, and keeps the rest of the view.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const changes = viewOf(link.getAttribute("href"));
    changeView(changes);
    if (changes.section) goToSection();
  });

  // After a reload or Back, the browser returns to where the reader was.
  if (!history.state) goToSection();
  saveView();
}
