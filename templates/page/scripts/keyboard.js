// Puts the bar next to the reader's place in the order of the Tab key, as it is on the screen.
// In the document it comes first, and the way to it from far down would pass every link above.
const stopsIn = (part) => all("a[href], button, input, summary, [tabindex]", part).filter((stop) => stop.tabIndex >= 0 && isShown(stop));
const isAbove = (element) => bottomOf(element) <= bottomOf(bar);
const comesBefore = (one, other) => Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

// Returns where Tab or Shift+Tab should go, or nothing to leave that to the browser.
function nextStop(from, isBackwards) {
  const controls = [bar, ...guides].flatMap(stopsIn);
  const entrance = bar.querySelector("input:checked") ?? controls[0];

  if (controls.includes(from)) {
    // A browser would stop at only one of the switch's three choices.
    const next = controls[controls.indexOf(from) + (isBackwards ? -1 : 1)];
    if (next || isAtTop()) return next;
    const stops = stopsIn(main);
    return isBackwards ? stops.findLast(isAbove) : stops.find((stop) => !isAbove(stop));
  }
  if (from === document.body) return isAtTop() ? undefined : entrance;
  if (!main.contains(from)) return undefined;
  // The reader has scrolled away from it.
  if (!isInSight(from)) return entrance;
  if (!isBackwards || isAtTop()) return undefined;
  const previous = stopsIn(main).findLast((stop) => comesBefore(stop, from));
  return previous && isInSight(previous) ? undefined : entrance;
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".switch input")) event.target.click();
  if (event.key !== "Tab" || event.ctrlKey || event.altKey || event.metaKey) return;
  const stop = nextStop(document.activeElement, event.shiftKey);
  if (!stop) return;
  event.preventDefault();
  stop.focus({ preventScroll: bar.contains(stop) });
  // To the browser, what is under the bar is in sight.
  if (main.contains(stop) && isAbove(stop)) stop.scrollIntoView();
});

// After a click, the arrow keys are meant to scroll.
for (const input of all(".switch input")) {
  input.addEventListener("pointerup", () => setTimeout(() => input.blur()));
}
