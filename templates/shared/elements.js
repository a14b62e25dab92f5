"use strict";
// Builds elements and words. Text only ever goes in as text nodes and attribute values.

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" });

const byId = (id) => document.getElementById(id);
const printable = (text) =>
  String(text).replace(UNPRINTABLE, (found) => "\\u" + found.charCodeAt(0).toString(16).padStart(4, "0"));

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, printable(value));
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child instanceof Node ? child : printable(child));
  }
  return node;
}

const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function show(node, ...children) {
  node.replaceChildren();
  filled(node, {}, children);
}

const number = (value) =>
  value == null ? "-" : Math.abs(value) >= 1000 ? WHOLE.format(value) : String(+value.toPrecision(4));
const counted = (count, noun, plural = noun + "s") => `${number(count)} ${count === 1 ? noun : plural}`;
const percent = (part) => (part > 0 && part < 0.005 ? "<1%" : `${WHOLE.format(100 * part)}%`);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const indices = (count) => Array.from({ length: count }, (_, index) => index);

/** A small share needs more digits than `percent` gives. */
function share(part) {
  if (part == null) return "-";
  if (part > 0 && part < 0.0001) return "<0.01%";
  return `${(100 * part).toFixed(part >= 0.1 || !part ? 0 : part >= 0.001 ? 1 : 2)}%`;
}

/** `brief` leaves out the comparison that ends each reason. */
function reasonList(reasons, brief) {
  const item = (reason) => {
    const end = reason.includes("% of ") ? reason.lastIndexOf(", ") : reason.length;
    return el("li", {}, capital(reason.slice(0, end)), !brief && el("span", { class: "muted" }, reason.slice(end)));
  };
  return el("ul", { class: "plain" }, reasons.map(item));
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
const textWidth = (label) => ruler.measureText(label).width;

/** Draws again whenever the width changes. */
function onResize(node, draw) {
  let width = node.clientWidth;
  addEventListener("resize", () => {
    if (!node.clientWidth || node.clientWidth === width) return;
    width = node.clientWidth;
    draw();
  });
}
