// Draws the first stops at once and the rest between frames. A file's diff is drawn when it is opened.

const MILLISECONDS_A_TURN = 25;

unpack(byId("data").textContent).then((code) => {
  const waiting = [...document.querySelectorAll(".stop .diff")].reverse();
  const drawSome = () => {
    const end = performance.now() + MILLISECONDS_A_TURN;
    while (waiting.length && performance.now() < end) draw(waiting.pop(), code);
    if (waiting.length) setTimeout(drawSome);
  };
  const reveal = (part) => {
    part.querySelector(":scope > details")?.setAttribute("open", "");
    for (const holder of part.querySelectorAll(".diff")) draw(holder, code);
  };
  const revealLinked = () => {
    const part = document.querySelector(":is(.stop, .file):target");
    if (part) reveal(part);
  };
  for (const file of document.querySelectorAll(".file")) {
    file.firstElementChild.addEventListener("toggle", (event) => event.target.open && reveal(file));
  }
  addEventListener("hashchange", revealLinked);
  addEventListener("beforeprint", () => waiting.splice(0).forEach((holder) => draw(holder, code)));
  if (steps.length) startSteps(reveal);
  revealLinked();
  drawSome();
  document.documentElement.classList.add("ready");
});
