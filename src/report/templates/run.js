"use strict";
const choice = document.getElementById("choice");
const points = [...document.querySelectorAll(".point")];

function show(member) {
  choice.value = member;
  for (const point of points) {
    const chosen = point.dataset.member === member;
    point.setAttribute("aria-pressed", chosen);
    if (member) point.tabIndex = chosen ? 0 : -1;
  }
  for (const panel of document.querySelectorAll(".member")) panel.hidden = panel.dataset.member !== member;
}

choice.addEventListener("change", () => show(choice.value));
points.forEach((point, at) => {
  const last = points.length - 1;
  const before = Math.max(at - 1, 0);
  const after = Math.min(at + 1, last);
  const targets = { Enter: at, " ": at, ArrowLeft: before, ArrowDown: before, ArrowRight: after, ArrowUp: after, Home: 0, End: last };
  point.addEventListener("click", () => show(point.dataset.member));
  point.addEventListener("keydown", (event) => {
    const target = points[targets[event.key]];
    if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target.dataset.member);
    target.focus();
  });
});

// Laying out thousands of rules takes seconds, so a long table shows its first matches until all are asked for.
for (const box of document.querySelectorAll(".controls input")) {
  const table = box.closest(".rules");
  const button = table.querySelector("button");
  let rules;
  const filter = () => {
    rules ??= [...table.querySelectorAll("tbody tr")].map((row) => ({
      row,
      text: [...row.cells].slice(0, 3).map((cell) => cell.textContent).join(" ").toLowerCase(),
    }));
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    const most = button && !button.hidden ? 200 : Infinity;
    let found = 0;
    for (const { row, text } of rules) {
      const matches = words.every((word) => text.includes(word));
      row.classList.toggle("passed-over", !matches || ++found > most);
    }
    table.classList.remove("folded");
    table.querySelector("output").value = words.length ? `${found} found` : "";
  };
  box.addEventListener("input", filter);
  button?.addEventListener("click", () => {
    button.hidden = true;
    filter();
  });
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((part) => (part.open = true)));
