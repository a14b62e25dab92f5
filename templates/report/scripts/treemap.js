// The map of folders and files. Only what is large enough to see is drawn.

const SMALLEST_TILE = 130;
const FOLDER_TITLE = 20;
const LINE_HEIGHT = 14;
const BETWEEN_WORDS = /(?<=[a-z])(?=[A-Z])|(?<=[^_][_\-/ ])(?=[^_.])|(?=\.\w+$)/;
const FOLDER_EDGE = 3;
const SMALLEST_OPEN_FOLDER = 52;

/** A node has `lines`, `share`, a `count` of files and `heat`, which is their bands summed by lines. */
function folderTree(files, bands) {
  const node = (path, parent) => ({ path, parent, lines: 0, share: 0, count: 0, heat: 0 });
  const root = { ...node("", null), children: [] };
  const folders = new Map([["", root]]);
  const parentOf = (path) => folderAt(path.slice(0, Math.max(path.lastIndexOf("/"), 0)));
  function folderAt(path) {
    if (!folders.has(path)) {
      const parent = parentOf(path);
      folders.set(path, { ...node(path, parent), children: [] });
      parent.children.push(folders.get(path));
    }
    return folders.get(path);
  }
  files.path.forEach((path, file) => {
    const leaf = node(path, parentOf(path));
    leaf.file = file;
    leaf.parent.children.push(leaf);
    for (let above = leaf; above; above = above.parent) {
      above.lines += files.facts.sloc[file];
      above.share += files.share[file];
      above.heat += files.facts.sloc[file] * bands[file];
      above.count++;
    }
  });
  return { root, folders };
}

/** A folder that only wraps another is drawn as that one. */
const unwrapped = (node) =>
  node.children?.length === 1 && node.children[0].children ? unwrapped(node.children[0]) : node;
const nameWithin = (node, folder) => node.path.slice(folder.path && folder.path.length + 1);

function tileName(node, folder) {
  if (node.isRest) return counted(node.count, "small file");
  const name = nameWithin(node, folder);
  return node.children ? `${name.replace(/\/.*\//, "/…/")}/` : name;
}

/** Only the name of a risky file is worth several lines, or being cut short. */
function tileLabel(name, isRisky, width, height) {
  const [room, most] = [width - 8, Math.min(isRisky ? 4 : 1, (height - 5) / LINE_HEIGHT)];
  const lines = [""];
  for (const word of name.split(BETWEEN_WORDS)) {
    lines.push(lines.at(-1) && textWidth(lines.at(-1) + word) > room ? word : lines.pop() + word);
  }
  if (lines.length <= most && lines.every((line) => textWidth(line) <= room)) return lines;
  return isRisky && most >= 1 && room > 48 ? [name] : null;
}

/** The children that get a tile, and one more for all those that are too small, which can be zoomed into. */
function visibleChildren(folder, area) {
  const children = folder.children.filter((child) => child.lines).sort((a, b) => b.lines - a.lines);
  const tooSmall = children.findIndex((child) => (area * child.lines) / folder.lines < SMALLEST_TILE);
  const kept = tooSmall < 0 ? children.length : Math.max(tooSmall, Math.floor(area / SMALLEST_TILE / 8), 1);
  if (kept >= children.length - 1) return children.map(unwrapped);
  const rest = { path: folder.path, parent: folder, children: children.slice(kept), isRest: true };
  for (const key of ["lines", "share", "count", "heat"]) rest[key] = rest.children.reduce((sum, c) => sum + c[key], 0);
  return [...children.slice(0, kept).map(unwrapped), rest].sort((a, b) => b.lines - a.lines);
}

function layOut(folder, box) {
  const children = visibleChildren(folder, box.width * box.height);
  return squarify(children.map((child) => child.lines), box).flatMap((place, index) => {
    const node = children[index];
    const name = tileName(node, folder);
    const open = node.children && !node.isRest && Math.min(place.width, place.height) > SMALLEST_OPEN_FOLDER;
    const inner = {
      x: place.x + FOLDER_EDGE,
      y: place.y + FOLDER_TITLE,
      width: place.width - 2 * FOLDER_EDGE - 1,
      height: place.height - FOLDER_TITLE - FOLDER_EDGE - 1,
    };
    return [{ node, name, open, ...place }, ...(open ? layOut(node, inner) : [])];
  });
}

/** Returns a function that zooms to a folder by its path. */
function startTreemap({ files }, bands) {
  const map = byId("treemap");
  const { root, folders } = folderTree(files, bands);
  const top = unwrapped(root);
  let current = top;

  function tile({ node, name, open, x, y, width, height }, whole) {
    const isFile = !node.children;
    const title = isFile
      ? fileSummary(files, node.file)
      : `${node.isRest ? name : node.path}: ${counted(node.lines, "line")}, ${share(node.share)} of the risk`;
    const band = Math.round(node.heat / node.lines);
    const attributes = {
      class: open ? "folder" : `tile risk-${band}`,
      title,
      "aria-label": title,
      tabindex: -1,
      ...(isFile ? { href: fileAddress(node.path) } : { type: "button", click: () => zoom(node, true) }),
    };
    const lines = open ? [name] : tileLabel(name, band >= 3, width, height);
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
    const name = node.isRest ? "small files" : index ? nameWithin(node, steps[index - 1]) : node.path || about.name;
    const attributes = { type: "button", class: "quiet", "aria-current": node === current ? "location" : null };
    return [index > 0 && "/", el("button", { ...attributes, click: () => zoom(node, true) }, name)];
  }

  function draw() {
    const whole = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    const tiles = layOut(current, whole);
    show(map, tiles.map((each) => tile(each, whole)));
    map.firstChild?.setAttribute("tabindex", 0);
    show(byId("trail"), trail().map(crumb));
    show(
      byId("map-note"),
      `${counted(current.count, "file")}, ${counted(current.lines, "line")}, ${share(current.share)} of the risk.`,
      tiles.some((each) => each.node.children && !each.open) &&
        " Files too small to draw here share a tile, in their average colour.",
    );
  }

  function zoom(node, focus) {
    current = unwrapped(node);
    draw();
    if (focus) map.firstChild?.focus({ preventScroll: true });
  }

  map.addEventListener("keydown", (event) => {
    const { previousSibling: before, nextSibling: after } = event.target;
    const next = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after }[event.key];
    if (event.key === "Backspace") zoom(trail().at(-2) ?? top, true);
    if (next !== undefined) event.preventDefault();
    next?.focus();
  });

  drawToFit(map, draw);
  return (path) => zoom(folders.get(path) ?? top, true);
}
