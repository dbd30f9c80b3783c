// Says on which side a wide table, listing, formula or figure has more.
function showScrollSigns(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("more-left", box.scrollLeft > 1);
  box.classList.toggle("more-right", hidden - box.scrollLeft > 1);
  // The keyboard need stop only at one that scrolls.
  box.tabIndex = hidden > 1 ? 0 : -1;
}

for (const box of all(".scroll, .equation-body, .wide, pre", main)) {
  const update = () => showScrollSigns(box);
  const sizes = new ResizeObserver(update);
  for (const part of [box, ...box.children]) sizes.observe(part);
  box.addEventListener("scroll", update, { passive: true });
  document.fonts.ready.then(update);
}
