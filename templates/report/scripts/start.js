// Brings the page to life. If that fails, the plain tables take over.

async function start() {
  const overview = await load("overview");
  const bands = riskBands(overview.files);
  // A report on one folder can name a file outside it, which has no view.
  const paths = new Map(overview.files.path.map((path) => [quoted(path), path]));
  for (const link of document.querySelectorAll("a[data-file]")) {
    if (paths.has(link.dataset.file)) link.href = fileAddress(paths.get(link.dataset.file));
  }
  const chosenTeam = teamControls(overview.teams);
  if (byId("budget")) startInspection(overview, chosenTeam);
  startTreemap(overview, bands);
  if (byId("scatter")) startScatter(overview, bands);
  await startRanking(overview, chosenTeam);
  startView();
  await startFileView(overview);
  document.documentElement.classList.add("ready");
}

start().catch((error) => {
  document.documentElement.classList.remove("with-scripts");
  throw error;
});
