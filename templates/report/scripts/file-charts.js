// The small charts of a file's view.

/** The yardstick's histogram, with a mark at this file's value. Heights are roots, so that the tail shows. */
function spreadChart({ edges, counts }, value) {
  const most = Math.max(...counts, 1);
  const width = 100 / counts.length;
  const own = value == null ? -1 : edges.slice(1, -1).filter((edge) => edge <= value).length;
  const bar = (count, bin) => {
    const height = bin === own ? 100 : 85 * Math.sqrt(count / most);
    const box = { x: `${bin * width}%`, y: `${100 - height}%`, width: `${0.8 * width}%`, height: `${height}%` };
    return svg("rect", { class: `filled ${bin === own ? "orange" : "grey"}`, ...box });
  };
  const title = `${number(value)}, where others run from ${number(edges[0])} to ${number(edges.at(-1))}`;
  return svg("svg", { class: "spread", role: "img" }, svg("title", {}, title), counts.map(bar));
}

function quartersChart(ends, changes, fixes) {
  const most = Math.max(...changes, 1);
  const width = 100 / Math.max(ends.length, 6);
  const quarter = (end, index) => {
    const [middle, top] = [`${(index + 0.5) * width}%`, (count) => `${100 - (100 * count) / most}%`];
    const place = { x: `${(index + 0.15) * width}%`, width: `${0.7 * width}%` };
    const bar = (count, colour) =>
      svg("rect", { class: `filled ${colour}`, ...place, y: top(count), height: `${(100 * count) / most}%` });
    const label = (text, y, dy) => svg("text", { x: middle, y, dy, "text-anchor": "middle" }, text);
    return svg(
      "g",
      {},
      svg("title", {}, `Up to ${end}: ${counted(changes[index], "change")}, ${counted(fixes[index], "fix", "fixes")}`),
      bar(changes[index], "grey"),
      bar(fixes[index], "orange"),
      changes[index] > 0 && label(number(changes[index]), top(changes[index]), -4),
      (ends.length - 1 - index) % 4 === 0 && label(end.slice(0, 7), "100%", "1.4em"),
    );
  };
  const keys = [el("li", { class: "grey" }, "Changes by quarter"), el("li", { class: "orange" }, "of which bug fixes")];
  const axis = svg("line", { class: "axis", x2: "100%", y1: "100%", y2: "100%" });
  const bars = svg("svg", { class: "quarters" }, ends.map(quarter), axis);
  return el("figure", {}, el("ul", { class: "legend swatches" }, keys), bars);
}
