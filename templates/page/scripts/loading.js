// Puts the reader in place as the page loads, and holds them there until it has settled.
const isReturn = Boolean(earlierVisit());
for (const index of earlierVisit()?.folds ?? []) folds[index]?.setAttribute("open", "");
arrive();

const arrival = { key, ...rest };
let isUntouched = true;
for (const kind of ["wheel", "touchstart", "pointerdown", "keydown"]) {
  addEventListener(kind, () => (isUntouched = false), { once: true, passive: true });
}

function settle() {
  if (!isUntouched || key !== arrival.key) return;
  if (isReturn) resume({ ...arrival, view });
  else if (arrival.id) goTo(arrival.id);
}

// Whether the page stands where the browser puts it for the address's fragment.
function isAtFragment() {
  const target = document.querySelector(":target");
  if (!target) return false;
  return isScrolledTo(scrollY + topOf(target) - parseFloat(getComputedStyle(target).scrollMarginTop));
}

// Fonts and pictures move the text as they come. Safari goes to the fragment even after the load.
addEventListener("load", () => {
  const settleAgain = () => (!hasMoved() || isAtFragment()) && settle();
  settle();
  requestAnimationFrame(settleAgain);
  document.fonts.ready.then(settleAgain);
});
