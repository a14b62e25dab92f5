// Going through the stops, and then the files that have none, and ticking them off.

const steps = [...document.querySelectorAll(".step")];
const outline = [...document.querySelectorAll("#outline a")];
const boxOf = (step) => step.querySelector("input");
const storageKey = (step) => `quality-gate review ${byId("data").dataset.repository} ${step.dataset.key}`;
let current = -1;

/** A browser may refuse storage to a local file. The ticks then last until the page is closed. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function showTick(step, index) {
  step.classList.toggle("read", boxOf(step).checked);
  outline[index]?.classList.toggle("read", boxOf(step).checked);
}

function showProgress() {
  const read = steps.filter((step) => boxOf(step).checked).length;
  byId("progress").textContent = `${number(read)} of ${number(steps.length)} read`;
}

function saveTick(step, index) {
  const key = storageKey(step);
  withStorage((storage) => (boxOf(step).checked ? storage.setItem(key, "1") : storage.removeItem(key)));
  showTick(step, index);
  showProgress();
}

function makeCurrent(index) {
  for (const node of [steps[current], outline[current]]) node?.removeAttribute("aria-current");
  current = index;
  for (const node of [steps[current], outline[current]]) node?.setAttribute("aria-current", "step");
  const [link, list] = [outline[current], byId("outline")];
  if (link) list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function isInSight(step) {
  const { top, bottom } = step.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** After scrolling away from the current step, the reader goes on from the first one in sight. */
function stepInHand() {
  return current < 0 || isInSight(steps[current]) ? current : Math.max(steps.findIndex(isInSight), -1);
}

function startSteps(reveal) {
  const goTo = (index) => {
    const step = steps[Math.min(Math.max(index, 0), steps.length - 1)];
    reveal(step);
    step.focus({ preventScroll: true });
    step.scrollIntoView();
  };
  const move = (by) => {
    const inHand = stepInHand();
    goTo((inHand < 0 ? current : inHand) + by);
  };
  const tick = () => {
    const inHand = stepInHand();
    goTo(inHand < 0 ? current : inHand);
    boxOf(steps[current]).click();
  };
  const actions = { j: () => move(1), n: () => move(1), k: () => move(-1), p: () => move(-1), x: tick };
  steps.forEach((step, index) => {
    boxOf(step).checked = Boolean(withStorage((storage) => storage.getItem(storageKey(step))));
    showTick(step, index);
    step.addEventListener("change", () => saveTick(step, index));
    step.addEventListener("focusin", () => makeCurrent(index));
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && Object.hasOwn(actions, event.key)) actions[event.key]();
  });
  for (const [id, key] of Object.entries({ next: "j", previous: "k", tick: "x" })) {
    byId(id).addEventListener("click", actions[key]);
  }
  showProgress();
  byId("pilot").hidden = false;
}
