// The squarified treemap layout of Bruls, Huizing and van Wijk.

/** A box for each size, largest first, that together fill `box`. */
function squarify(sizes, box) {
  let { x, y, width, height } = box;
  const scale = (width * height) / sizes.reduce((sum, size) => sum + size, 0);
  const areas = sizes.map((size) => size * scale);
  const boxes = [];
  while (boxes.length < areas.length) {
    const upright = width >= height;
    const { end, depth } = nextStrip(areas, boxes.length, upright ? height : width);
    let along = upright ? y : x;
    for (const area of areas.slice(boxes.length, end)) {
      const length = area / depth;
      if (upright) boxes.push({ x, y: along, width: depth, height: length });
      else boxes.push({ x: along, y, width: length, height: depth });
      along += length;
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}

/** A strip along a side grows for as long as that makes its worst box squarer. */
function nextStrip(areas, start, side) {
  let [end, total, best] = [start, 0, Infinity];
  for (; end < areas.length; end++) {
    const square = ((total + areas[end]) / side) ** 2;
    const worst = Math.max(areas[start] / square, square / areas[end]);
    if (worst > best) break;
    [total, best] = [total + areas[end], worst];
  }
  return { end, depth: total / side };
}
