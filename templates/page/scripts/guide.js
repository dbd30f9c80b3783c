// The contents that stay at hand: marking the section in view, and opening them on a narrow screen.
const guides = all(".guide");
const guideButtons = all(".guide-button");

function markInGuide(pair) {
  for (const guide of guides) {
    // The opening is not listed.
    const current = all(".sections a", guide)[pairs.indexOf(pair) - 1];
    const before = guide.querySelector(".sections [aria-current]");
    if (current === before) continue;
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "location");
    if (current) bringIntoGuide(guide);
  }
}

// Scrolls a long guide, and not the page, to its marked line.
function bringIntoGuide(guide) {
  const marked = all("[aria-current]", guide).at(-1);
  const covered = Math.max(topOf(guide) + 20, bottomOf(guide.firstElementChild));
  if (!marked || (topOf(marked) >= covered && bottomOf(marked) < bottomOf(guide) - 20)) return;
  guide.scrollTop += topOf(marked) - topOf(guide) - guide.clientHeight / 3;
}

function setGuideOpen(isOpen) {
  for (const guide of guides) guide.classList.toggle("open", isOpen);
  for (const button of guideButtons) button.setAttribute("aria-expanded", isOpen);
  guides.forEach(bringIntoGuide);
}

function closeGuide() {
  setGuideOpen(false);
  guideButtons.find(isShown)?.focus({ preventScroll: true });
}

for (const [index, guide] of guides.entries()) {
  const button = guideButtons[index];
  const closer = guide.nextElementSibling;
  button.setAttribute("role", "button");
  button.setAttribute("aria-expanded", false);
  button.addEventListener("click", (event) => {
    event.preventDefault();
    setGuideOpen(!guide.matches(".open"));
    (all("[aria-current]", guide).at(-1) ?? guide.querySelector("a")).focus({ preventScroll: true });
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    button.click();
  });
  closer.addEventListener("click", (event) => {
    event.preventDefault();
    closeGuide();
  });
  guide.addEventListener("click", (event) => {
    if (event.target.closest("a")) setGuideOpen(false);
  });
}

// A long course's list opens at this handout.
guides.forEach(bringIntoGuide);

const isGuideOpen = () => guides.some((guide) => guide.matches(".open"));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && isGuideOpen()) closeGuide();
});
addEventListener("focusin", (event) => {
  if (isGuideOpen() && !event.target.closest(".guide-holder, .guide-button")) setGuideOpen(false);
});
