"use strict";
// Runs before the body is drawn, so that what needs scripts never flashes in or out.
document.documentElement.classList.add("with-scripts");

addEventListener("DOMContentLoaded", () => {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = document.documentElement.dataset;
  const isDark = () => (chosen.theme ? chosen.theme === "dark" : system.matches);
  const label = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    chosen.theme = isDark() ? "light" : "dark";
    label();
  });
  system.addEventListener("change", label);
  label();
});
