// The budget of the inspection list: how it is written, and what fits in it.

const ROUND_AMOUNTS = [10, 12, 16, 20, 24, 30, 40, 50, 60, 80];

const TIME = /^(?:(\d*\.?\d+) ?(?:h|hrs?|hours?))? ?(?:(\d*\.?\d+) ?(?:m|mins?|minutes?))?$/;
const minutesToRead = (lines) => (60 * lines) / byId("budget").dataset.pace;

/** As precise as an estimate deserves. */
function duration(minutes) {
  if (minutes < 1) return "<1 min";
  if (minutes >= 10 * 60) return `${WHOLE.format(minutes / 60)} h`;
  const whole = Number(WHOLE.format(minutes));
  return [whole >= 60 && `${Math.floor(whole / 60)} h`, whole % 60 && `${whole % 60} min`].filter(Boolean).join(" ");
}

/** In lines, from text as `--budget` takes it; null if it is none. */
function budgetLines(text, total) {
  const plain = text.trim().toLowerCase();
  const atMost = (lines) => Math.min(total, Math.floor(lines.toFixed(6)));
  const [, hours = 0, minutes = 0] = plain.match(TIME) ?? [];
  if (hours > 0 || minutes > 0) return atMost((60 * hours + Number(minutes)) / minutesToRead(1));
  const [, amount, unit] = plain.replace(/[,_](?=\d{3})/g, "").match(/^(\d+(?:\.\d+)?) ?(%|lines?)?$/) ?? [];
  if (!(amount > 0) || (unit === "%" ? amount > 100 : amount % 1)) return null;
  return atMost(unit === "%" ? (amount * total) / 100 : Number(amount));
}

/** The slider's positions. They widen, so that an afternoon's reading can be set in a repository of any size. */
function budgetSteps(total) {
  const round = indices(8).flatMap((power) => ROUND_AMOUNTS.map((amount) => amount * 10 ** power));
  return [...round.filter((lines) => lines < total), total];
}

/** The same cut as the report's: a stop that is longer than the whole budget is passed over. */
function withinBudget(stops, order, budget) {
  const plan = { rows: [], lines: 0, share: 0 };
  for (const row of order) {
    if (stops.effort[row] > budget) continue;
    if (plan.lines + stops.effort[row] > budget) break;
    plan.rows.push(row);
    plan.lines += stops.effort[row];
    plan.share += stops.share[row];
  }
  return plan;
}

/** Returns a function that shows the view's budget in both controls, and gives it in lines of so many in all. */
function budgetControls() {
  const [slider, field, help] = ["budget", "budget-text", "budget-help"].map(byId);
  let steps = [];
  const chosen = (budget) => ({ budget, stop: "", section: "reading" });
  const isBudget = (text) => budgetLines(text, Infinity) != null;
  const complain = (isWrong) => {
    field.setAttribute("aria-invalid", isWrong);
    help.classList.toggle("worse", isWrong);
  };
  // Browsers limit how often the address may change, so a drag is saved when it ends.
  slider.addEventListener("input", () => showView({ ...view, ...chosen(String(steps[slider.value])) }));
  slider.addEventListener("change", saveView);
  field.addEventListener("input", () => isBudget(field.value) && changeView(chosen(field.value)));
  field.addEventListener("change", () => complain(!isBudget(field.value)));

  return (total) => {
    const text = isBudget(view.budget ?? "") ? view.budget : field.defaultValue;
    const lines = budgetLines(text, total) ?? 0;
    field.value = text;
    complain(false);
    steps = budgetSteps(total);
    slider.max = steps.length - 1;
    slider.value = steps.findIndex((step) => step >= lines);
    slider.setAttribute("aria-valuetext", `${counted(lines, "line")}, ${duration(minutesToRead(lines))}`);
    return lines;
  };
}
