"use strict";
const choice = document.getElementById("choice");
const points = document.querySelectorAll(".point");

function show(member) {
  choice.value = member;
  for (const point of points) point.setAttribute("aria-pressed", point.dataset.member === member);
  for (const panel of document.querySelectorAll(".member")) panel.hidden = panel.dataset.member !== member;
}

choice.addEventListener("change", () => show(choice.value));
for (const point of points) {
  point.addEventListener("click", () => show(point.dataset.member));
  point.addEventListener("keydown", (event) => event.key === "Enter" && show(point.dataset.member));
}
// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((part) => (part.open = true)));
