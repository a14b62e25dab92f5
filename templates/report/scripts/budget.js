// The budget of the inspection list: how it is written, and what fits in it.

const ROUND_AMOUNTS = [10, 12, 16, 20, 24, 30, 40, 50, 60, 80];

/** In lines, from text as `--budget` takes it; null if it is none. */
function budgetLines(text, total) {
  const [, amount, unit] =
    text
      .trim()
      .replace(/[,_](?=\d{3})/g, "")
      .match(/^(\d+(?:\.\d+)?) ?(%|lines?)?$/) ?? [];
  if (!(amount > 0) || (unit === "%" ? amount > 100 : amount % 1)) return null;
  return Math.min(total, Math.floor(unit === "%" ? (amount * total) / 100 : amount));
}

/** The slider's positions. They widen, so that an afternoon's reading can be set in a repository of any size. */
function budgetSteps(total) {
  const round = indices(8).flatMap((power) => ROUND_AMOUNTS.map((amount) => amount * 10 ** power));
  return [...round.filter((lines) => lines < total), total];
}

/** The same cut as the report's: a stop that is longer than the whole budget is passed over. */
function withinBudget(stops, budget) {
  const plan = { rows: [], lines: 0, share: 0 };
  for (let row = 0; row < stops.effort.length; row++) {
    if (stops.effort[row] > budget) continue;
    if (plan.lines + stops.effort[row] > budget) break;
    plan.rows.push(row);
    plan.lines += stops.effort[row];
    plan.share += stops.share[row];
  }
  return plan;
}

/** Returns a function that shows the view's budget in both controls, and gives it in lines. */
function budgetControls(total) {
  const [slider, field, help] = ["budget", "budget-text", "budget-help"].map(byId);
  const steps = budgetSteps(total);
  const chosen = (budget) => ({ budget, stop: "", section: "reading" });
  const complain = (isWrong) => {
    field.setAttribute("aria-invalid", isWrong);
    help.classList.toggle("worse", isWrong);
  };
  slider.max = steps.length - 1;
  // Browsers limit how often the address may change, so a drag is saved when it ends.
  slider.addEventListener("input", () => showView({ ...view, ...chosen(String(steps[slider.value])) }));
  slider.addEventListener("change", saveView);
  field.addEventListener("input", () => budgetLines(field.value, total) != null && changeView(chosen(field.value)));
  field.addEventListener("change", () => complain(budgetLines(field.value, total) == null));

  return () => {
    const text = budgetLines(view.budget ?? "", total) == null ? field.defaultValue : view.budget;
    const lines = budgetLines(text, total) ?? 0;
    field.value = text;
    complain(false);
    slider.value = steps.findIndex((step) => step >= lines);
    slider.setAttribute("aria-valuetext", `${counted(lines, "line")}, ${percent(lines / total)}`);
    return lines;
  };
}
