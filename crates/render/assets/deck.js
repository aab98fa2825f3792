// @ts-check
// Shows the cards of each deck one at a time. Without a script, they all stay on the page.

/**
 * @param {Element} deck
 * @returns {(by: number) => void} what steps it
 */
function bringToLife(deck) {
  const cards = [...deck.querySelectorAll("figure")];
  const controls = /** @type {HTMLElement} */ (deck.querySelector(".steps"));
  const slider = /** @type {HTMLInputElement} */ (controls.querySelector("input"));
  const [back, next] = controls.querySelectorAll("button");

  /** @param {number} by */
  function step(by) {
    slider.valueAsNumber += by;
    const at = slider.valueAsNumber;
    cards.forEach((card, index) => card.classList.toggle("current", index === at));
    slider.setAttribute("aria-valuetext", cards[at].querySelector("b")?.textContent ?? "");
    back.setAttribute("aria-disabled", String(at === 0));
    next.setAttribute("aria-disabled", String(at === cards.length - 1));
  }

  slider.max = String(cards.length - 1);
  slider.addEventListener("input", () => step(0));
  back.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  controls.hidden = cards.length < 2;
  deck.classList.add("live");
  step(0);
  return step;
}

const decks = [...document.querySelectorAll(".deck")].map((deck) => ({
  home: deck.parentElement,
  step: bringToLife(deck),
}));

// The arrow keys step the deck that has the focus, or else the first that is open.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.altKey || event.metaKey || event.target instanceof HTMLInputElement;
  if (!by || isTaken) return;
  const open = decks.filter(({ home }) => !home?.matches("details:not([open])"));
  (open.find(({ home }) => home?.contains(document.activeElement)) ?? open[0])?.step(by);
});
