// @ts-check
"use strict";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const tally = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const nothing = /** @type {HTMLElement} */ (document.querySelector("#nothing"));

/** @type {{ card: HTMLElement, text: string }[]} */
const cards = Array.from(document.querySelectorAll("article"), (card) => {
  const parts = Array.from(card.querySelectorAll("h2, .searched"), (part) => part.getAttribute("title") ?? part.textContent);
  return { card, text: parts.join(" ").toLowerCase() };
});

/** @returns {void} */
function filter() {
  const choices = new FormData(form);
  const words = String(choices.get("words")).toLowerCase().split(/[\s*]+/);
  const tags = ["kind", "end", "findings"].filter((key) => choices.get(key));
  let shown = 0;
  for (const { card, text } of cards) {
    card.hidden = !(
      words.every((word) => text.includes(word)) &&
      tags.every((key) => card.dataset[key]?.split(" ").includes(String(choices.get(key))))
    );
    shown += Number(!card.hidden);
  }
  tally.value = `${shown} of ${cards.length}`;
  nothing.hidden = shown > 0;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// Browsers restore what was typed when the user comes back from a picture.
window.addEventListener("pageshow", filter);
