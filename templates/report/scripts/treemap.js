// The map of folders and files.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    const label =
      lines &&
      el(
        "span",
        {},
        lines.map((line) => [line, el("br")]),
      );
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

  const keyItem = (file, index) =>
    el("li", { class: `risk-${bands[file]}` }, `${index + 1}\u00a0`, fileLink(files.path[file]));

  function draw() {
    const whole = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    const hadFocus = map.contains(document.activeElement) || byId("trail").contains(document.activeElement);
    tiles = layOut(current, whole);
    const unnamed = labelTiles(tiles, bands);
    show(byId("map-key"), unnamed.map(keyItem));
    show(
      map,
      tiles.map((each) => tile(each, whole)),
    );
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
