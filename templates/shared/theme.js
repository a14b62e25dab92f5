"use strict";
// Runs before the body is drawn, so that what needs scripts never flashes in or out.
document.documentElement.classList.add("with-scripts");

/** What the browser keeps for this page between visits. One that refuses to keep anything just forgets. */
const remembered = {
  get(name) {
    try {
      return localStorage.getItem(`quality-gate:${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`quality-gate:${name}`, value);
    } catch {}
  },
};
document.documentElement.dataset.theme = remembered.get("theme") ?? "";

addEventListener("DOMContentLoaded", () => {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = document.documentElement.dataset;
  const isDark = () => (chosen.theme ? chosen.theme === "dark" : system.matches);
  const label = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    chosen.theme = isDark() ? "light" : "dark";
    remembered.set("theme", chosen.theme);
    label();
  });
  system.addEventListener("change", label);
  label();
});
