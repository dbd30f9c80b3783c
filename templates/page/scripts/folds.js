// Folded solutions and boxes.
const folds = all("details", main);
const openFolds = () => folds.flatMap((fold, index) => (fold.open ? [index] : []));

function unfoldAround(element) {
  for (const fold of folds) if (fold !== element && fold.contains(element)) fold.open = true;
}

// So that a change of language finds the same ones open.
main.addEventListener("toggle", ({ target }) => {
  const edition = target.closest(".edition");
  const index = all("details", edition).indexOf(target);
  for (const other of edition.parentNode.children) {
    const twin = all("details", other)[index];
    if (twin) twin.open = target.open;
  }
}, true);

// Paper cannot be unfolded.
const openedForPaper = [];
addEventListener("beforeprint", () => {
  openedForPaper.push(...folds.filter((fold) => !fold.open));
  for (const fold of openedForPaper) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of openedForPaper.splice(0)) fold.open = false;
});
