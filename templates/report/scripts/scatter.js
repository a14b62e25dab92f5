// Code against history. Dots that would hide each other are drawn once.

const LABEL_HEIGHT = 15;
const PIXELS_A_LABEL = 70;
const USUAL_NAME = /^(__init__|index|mod)\./;
const MARK_NAMES = { 50: "typical", 10: "top 10%", 1: "top 1%" };

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function boxBetween(a, b) {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** Riskiest first, since files are in that order. */
function visibleDots(code, history, toX, toY) {
  const dots = new Map();
  code.values.forEach((value, file) => {
    const [x, y] = [toX(value), toY(history.values[file])];
    const cell = (x >> 2) * 4096 + (y >> 2);
    if (!dots.has(cell)) dots.set(cell, { file, x, y });
  });
  return [...dots.values()];
}

/** Tries places around the dot, nearest first. With no room, the dot goes without a label. */
function placeLabel(dot, width, frame, taken) {
  for (const reach of [7, 18, 32, 48]) {
    for (const [across, down] of [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]]) {
      const [endX, endY] = [dot.x + across * reach, dot.y + down * reach];
      const x = endX + ((across - 1) * width) / 2;
      const box = { x, y: endY + ((down - 1) * LABEL_HEIGHT) / 2, width, height: LABEL_HEIGHT };
      const inside = x >= frame.left && x + width <= frame.width && box.y >= 0 && box.y + box.height <= frame.bottom;
      const leader = boxBetween(dot, { x: endX, y: endY });
      const clashes = (other) => overlap(box, other) || (!other.isDot && overlap(leader, other));
      if (inside && !taken.some(clashes)) return { box, leader, endX, endY, far: reach > 7 };
    }
  }
  return null;
}

function scatterLabels(files, dots, frame) {
  const taken = dots.map(({ x, y }) => ({ x: x - 4, y: y - 4, width: 8, height: 8, isDot: true }));
  const named = dots.slice(0, Math.floor(frame.width / PIXELS_A_LABEL));
  const names = named.map((dot) => baseName(files.path[dot.file]));
  return named.map((dot, index) => {
    const path = files.path[dot.file];
    const needsFolder = names.filter((name) => name === names[index]).length > 1 || USUAL_NAME.test(names[index]);
    const name = printable(path.split("/").slice(needsFolder ? -2 : -1).join("/"));
    const place = placeLabel(dot, textWidth(name) + 4, frame, taken);
    if (!place) return null;
    taken.push(place.box, place.leader);
    return [
      place.far && svg("line", { class: "axis", x1: dot.x, y1: dot.y, x2: place.endX, y2: place.endY }),
      svg("a", { href: fileAddress(path) }, svg("text", { x: place.box.x + 2, y: place.box.y + 11.5 }, name)),
    ];
  });
}

function scatterGrid(code, history, frame, toX, toY) {
  const upright = ([value, top]) => [
    svg("line", { class: "grid", x1: toX(value), x2: toX(value), y2: frame.bottom }),
    svg("text", { x: toX(value), y: frame.bottom + 17, "text-anchor": "middle" }, MARK_NAMES[top]),
  ];
  const level = ([value, top]) => [
    svg("line", { class: "grid", x1: frame.left, x2: frame.width, y1: toY(value), y2: toY(value) }),
    svg("text", { x: frame.left - 6, y: toY(value) + 4, "text-anchor": "end" }, MARK_NAMES[top]),
  ];
  const axes = svg("path", { class: "axis", fill: "none", d: `M${frame.left} 0V${frame.bottom}H${frame.width}` });
  return [code.marks.map(upright), history.marks.map(level), axes];
}

function startScatter({ files, code, history }, bands) {
  const holder = byId("scatter");
  const scale = ({ values }, from, to) => {
    const most = values.reduce((a, b) => Math.max(a, b));
    return (value) => Math.round(from + ((to - from) * value) / most);
  };

  function draw() {
    const frame = { width: holder.clientWidth, left: 54, bottom: holder.clientWidth > 700 ? 440 : 340 };
    const [toX, toY] = [scale(code, frame.left + 8, frame.width - 30), scale(history, frame.bottom - 8, 22)];
    const dots = visibleDots(code, history, toX, toY);
    const layer = (band) =>
      svg("path", {
        class: `dots risk-${band} ${dots.length > 600 && band < 4 ? "small" : ""}`,
        d: dots.map(({ file, x, y }) => (bands[file] === band ? `M${x} ${y}h0` : "")).join(""),
      });
    const ring = svg("circle", { class: "ring", r: 0 });

    function point(event) {
      const corner = holder.getBoundingClientRect();
      const distance = ({ x, y }) => Math.hypot(x + corner.left - event.clientX, y + corner.top - event.clientY);
      const nearest = dots.reduce((best, dot) => (distance(dot) < distance(best) ? dot : best));
      const near = distance(nearest) < 12 && !event.target.closest("a");
      filled(ring, { cx: nearest.x, cy: nearest.y, r: near ? 7 : 0 }, []);
      holder.classList.toggle("pointing", near);
      holder.title = near ? printable(fileSummary(files, nearest.file)) : "";
      if (near && event.type === "click") changeView({ file: printable(files.path[nearest.file]) });
    }

    const viewBox = `0 0 ${frame.width} ${frame.bottom + 24}`;
    const labels = scatterLabels(files, dots, frame);
    const attributes = { viewBox, role: "group", "aria-label": "The riskiest files", pointermove: point, click: point };
    const grid = scatterGrid(code, history, frame, toX, toY);
    show(holder, svg("svg", attributes, grid, indices(5).map(layer), labels, ring));
  }

  draw();
  onResize(holder, draw);
}
