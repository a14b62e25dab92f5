// Brings the page to life. If that fails, the plain tables take over.

async function start() {
  const overview = await load("overview");
  const bands = riskBands(overview.files);
  // A report on one folder can name a file outside it, which has no view.
  const known = new Set(overview.files.path.map(quoted));
  for (const link of document.querySelectorAll("a[data-file]")) {
    if (known.has(link.dataset.file)) link.href = FILE_HASH + link.dataset.file;
  }
  if (byId("budget")) startInspection(overview);
  startRanking(overview, startTreemap(overview, bands));
  if (byId("scatter")) startScatter(overview, bands);
  startFileView(overview);
  document.documentElement.classList.add("ready");
}

start().catch((error) => {
  document.documentElement.classList.remove("with-scripts");
  throw error;
});
