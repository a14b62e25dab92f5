// The map of folders and files.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_IN_KEY = 12;
const SHORTEST_CUT_NAME = 56;
const bandOf = (node) => Math.round(node.heat / node.lines);
const isRisky = (band) => band >= 3;

function startTreemap({ files }, bands) {
  const map = byId("treemap");
  const { root, folders } = folderTree(files, bands);
  const top = unwrapped(root);
  let [current, tiles] = [top, []];

  function tile({ node, name, open, lines, x, y, width, height }, whole) {
    const isFile = !node.children;
    const title = isFile
      ? fileSummary(files, node.file)
      : `${node.skip ? name : node.path}: ${counted(node.lines, "line")}, ${share(node.share)} of the risk`;
    const attributes = {
      class: open ? "folder" : `tile risk-${bandOf(node)}`,
      title,
      "aria-label": title,
      tabindex: -1,
      ...(isFile ? { href: fileAddress(node.path) } : { type: "button", click: () => zoom(node) }),
    };
    const label = lines && el("span", {}, lines.map((line) => [line, el("br")]));
    const made = el(isFile ? "a" : "button", attributes, label);
    const gap = open ? 2 : 0;
    Object.assign(made.style, {
      left: `${(100 * x) / whole.width}%`,
      top: `${(100 * y) / whole.height}%`,
      width: `${(100 * (width - gap)) / whole.width}%`,
      height: `${(100 * (height - gap)) / whole.height}%`,
    });
    return made;
  }

  function trail() {
    const steps = [];
    for (let node = current; node !== top.parent; node = node.parent) if (node === unwrapped(node)) steps.unshift(node);
    return steps;
  }

  function crumb(node, index, steps) {
    const name = node.skip ? "small files" : index ? nameWithin(node, steps[index - 1]) : node.path || about.name;
    const attributes = { type: "button", class: "quiet", "aria-current": node === current ? "location" : null };
    return [index > 0 && "/", el("button", { ...attributes, click: () => zoom(node) }, name)];
  }

  /** The riskiest files in view whose names do not fit. They are named below the map, and their tiles by rank. */
  function unnamedFiles() {
    const named = new Set(tiles.filter((each) => each.lines).map((each) => each.node.file));
    const leaves = (node) => node.children?.flatMap(leaves) ?? [node.file];
    const risky = leaves(current).filter((file) => isRisky(bands[file]));
    return risky.sort((a, b) => a - b).slice(0, MOST_IN_KEY).filter((file) => !named.has(file));
  }

  function label() {
    for (const each of tiles) {
      const { node, name, open, width, height } = each;
      each.lines = open ? [name] : tileLabel(name, isRisky(bandOf(node)), width, height);
    }
    const unnamed = unnamedFiles();
    for (const each of tiles.filter(({ node, lines }) => !lines && isRisky(bandOf(node)))) {
      const rank = unnamed.includes(each.node.file) && `#${files.rank[each.node.file]}`;
      if (each.width > SHORTEST_CUT_NAME && each.height > LINE_HEIGHT) each.lines = [each.name];
      else if (rank) each.lines = [rank];
    }
    const item = (file) => el("li", { class: `risk-${bands[file]}` }, `#${files.rank[file]}\u00a0`, fileLink(files.path[file]));
    show(byId("map-key"), unnamed.map(item));
  }

  function draw() {
    const whole = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    const hadFocus = map.contains(document.activeElement) || byId("trail").contains(document.activeElement);
    tiles = layOut(current, whole);
    label();
    show(map, tiles.map((each) => tile(each, whole)));
    map.firstChild?.setAttribute("tabindex", 0);
    show(byId("trail"), trail().map(crumb));
    show(
      byId("map-note"),
      `${counted(current.count, "file")}, ${counted(current.lines, "line")}, ${share(current.share)} of the risk.`,
      tiles.some((each) => each.node.children && !each.open) &&
        " Files too small to draw here share a tile, in their average colour.",
    );
    if (hadFocus) map.firstChild?.focus({ preventScroll: true });
  }

  function zoom(node) {
    const path = node.path === top.path ? "" : printable(node.path);
    changeView({ zoom: path, skip: String(node.skip ?? ""), section: "map" });
  }

  function zoomedNode() {
    const folder = [...folders.values()].find(({ path }) => view.zoom && printable(path) === view.zoom) ?? top;
    const skip = parseInt(view.skip);
    return skip > 0 && skip < bySize(folder).length ? restOf(folder, skip) : unwrapped(folder);
  }

  map.addEventListener("keydown", (event) => {
    if (event.key === "Backspace") zoom(trail().at(-2) ?? top);
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = tileBeside(tiles[[...map.children].indexOf(event.target)], tiles, ARROWS[event.key]);
    if (!next) return;
    event.target.tabIndex = -1;
    filled(map.children[tiles.indexOf(next)], { tabindex: 0 }, []).focus();
  });

  follow(["zoom", "skip"], () => {
    current = zoomedNode();
    draw();
  });
  onResize(map, draw);
}
