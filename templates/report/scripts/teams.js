// The team that the reader has chosen. It narrows the inspection list and the ranking.

const UNOWNED = "unowned";
const teamTitle = (name) => (name === UNOWNED ? "Owned by nobody" : name);

/** Returns a function that gives the view's team, with a test of a file, or null for all the code. */
function teamControls(teams) {
  const byName = new Map(teams.map((team) => [printable(team.name), team]));
  for (const select of document.querySelectorAll("select.team")) {
    const options = teams.map(({ name }) => el("option", { value: name }, teamTitle(name)));
    show(select, el("option", { value: "" }, "All teams"), options);
    const section = select.closest("section").id;
    select.addEventListener("input", () => changeView({ team: select.value, stop: "", page: "", section }));
    follow(["team"], () => (select.value = byName.has(view.team) ? view.team : ""));
  }
  return () => {
    const team = byName.get(view.team);
    if (!team) return null;
    const files = new Set(team.files);
    return { ...team, owns: (file) => files.has(file) };
  };
}
