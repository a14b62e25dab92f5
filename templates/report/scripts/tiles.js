// Lays out the map's tiles. Only what is large enough to see gets one.

const SMALLEST_TILE = 130;
const FOLDER_TITLE = 20;
const LINE_HEIGHT = 14;
const BETWEEN_WORDS = /(?<=[a-z])(?=[A-Z])|(?<=[^_][_\-/ ])(?=[^_.])|(?=\.\w+$)/;
const FOLDER_EDGE = 3;
const SMALLEST_OPEN_FOLDER = 52;
const SHORTEST_CUT_NAME = 56;
const RISKY_BAND = 3;
const MOST_IN_KEY = 12;

const bandOf = (node) => Math.round(node.heat / node.lines);
const filesIn = (node) => node.children?.flatMap(filesIn) ?? [node.file];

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
  if (node.skip) return counted(node.count, "small file");
  const name = nameWithin(node, folder);
  return node.children ? `${name.replace(/\/.*\//, "/…/")}/` : name;
}

/** The lines of a name, if it fits. Only that of a risky file is worth several. */
function tileLabel(name, isRisky, width, height) {
  const [room, most] = [width - 8, Math.min(isRisky ? 4 : 1, (height - 5) / LINE_HEIGHT)];
  const lines = [""];
  for (const word of name.split(BETWEEN_WORDS)) {
    lines.push(lines.at(-1) && textWidth(lines.at(-1) + word) > room ? word : lines.pop() + word);
  }
  return lines.length <= most && lines.every((line) => textWidth(line) <= room) ? lines : null;
}

const largestFirst = (a, b) => b.lines - a.lines;
const bySize = (folder) => folder.children.filter((child) => child.lines).sort(largestFirst);

/** A node for what a folder holds after its largest children. Its `skip` counts all those that it is without. */
function restOf(folder, count) {
  const rest = { path: folder.path, children: bySize(folder).slice(count), skip: (folder.skip ?? 0) + count };
  rest.parent = folder.skip ? folder.parent : folder;
  for (const key of ["lines", "share", "count", "heat"]) rest[key] = rest.children.reduce((sum, c) => sum + c[key], 0);
  return rest;
}

/** The children that get a tile, and one more for all those that are too small, which can be zoomed into. */
function visibleChildren(folder, area) {
  const children = bySize(folder);
  const tooSmall = children.findIndex((child) => (area * child.lines) / folder.lines < SMALLEST_TILE);
  const kept = tooSmall < 0 ? children.length : Math.max(tooSmall, Math.floor(area / SMALLEST_TILE / 8), 1);
  if (kept >= children.length - 1) return children.map(unwrapped);
  return [...children.slice(0, kept).map(unwrapped), restOf(folder, kept)].sort(largestFirst);
}

function layOut(folder, box) {
  const children = visibleChildren(folder, box.width * box.height);
  return squarify(
    children.map((child) => child.lines),
    box,
  ).flatMap((place, index) => {
    const node = children[index];
    const name = tileName(node, folder);
    const open = node.children && !node.skip && Math.min(place.width, place.height) > SMALLEST_OPEN_FOLDER;
    const inner = {
      x: place.x + FOLDER_EDGE,
      y: place.y + FOLDER_TITLE,
      width: place.width - 2 * FOLDER_EDGE - 1,
      height: place.height - FOLDER_TITLE - FOLDER_EDGE - 1,
    };
    return [{ node, name, open, ...place }, ...(open ? layOut(node, inner) : [])];
  });
}

/** Gives each tile its `lines` of text. Returns the riskiest files whose names do not fit: their tiles get numbers. */
function labelTiles(tiles, bands) {
  const holders = new Map();
  for (const tile of tiles) {
    const { node, name, open, width, height } = tile;
    const isRisky = bandOf(node) >= RISKY_BAND;
    tile.wholeName = open ? [name] : tileLabel(name, isRisky, width, height);
    tile.lines = tile.wholeName ?? (isRisky && width > SHORTEST_CUT_NAME && height > LINE_HEIGHT ? [name] : null);
    for (const file of open ? [] : filesIn(node)) if (bands[file] >= RISKY_BAND) holders.set(file, tile);
  }
  const riskiest = [...holders.keys()].sort((a, b) => a - b).slice(0, MOST_IN_KEY);
  const unnamed = riskiest.filter((file) => holders.get(file).node.children || !holders.get(file).wholeName);
  for (const tile of new Set(unnamed.map((file) => holders.get(file)))) {
    const numbers = unnamed.flatMap((file, index) => (holders.get(file) === tile ? [index + 1] : []));
    tile.lines = [numbers.join(", "), ...(tile.lines ?? [])];
  }
  return unnamed;
}

/** The nearest tile on one side of another, best straight across. An open folder is reached by its title. */
function tileBeside(from, tiles, [across, down]) {
  const spans = ({ x, y, width, height, open }) => {
    const [sideways, upright] = [
      [x, x + width],
      [y, y + (open ? FOLDER_TITLE : height)],
    ];
    const [along, aside] = across ? [sideways, upright] : [upright, sideways];
    return { along: across + down > 0 ? along : [-along[1], -along[0]], aside };
  };
  const start = spans(from);
  let [best, least] = [null, Infinity];
  for (const tile of tiles) {
    const { along, aside } = spans(tile);
    const gap = along[0] - start.along[1];
    const shared = Math.min(aside[1], start.aside[1]) - Math.max(aside[0], start.aside[0]);
    const distance = gap + (shared > 1 ? -shared / 1000 : 100 - 3 * shared);
    if (gap > -1 && distance < least) [best, least] = [tile, distance];
  }
  return best;
}
