// The reader's place, in terms that hold in another language and at another width.
const pairs = all(".pair");
const HOLDS_BLOCKS = "section, div, ul, ol, dl, blockquote, details, table, tbody";
const readingLine = () => bar.offsetHeight + 24;
const isAtTop = () => scrollY < 8;
const furthestY = () => document.documentElement.scrollHeight - innerHeight;
// Whether the page stands there, or as near as its ends allow.
const isScrolledTo = (y) => Math.abs(scrollY - Math.max(0, Math.min(y, furthestY()))) < 3;
// Less the mark and the wrapper of what is not yet translated, which its source does not have.
const blocksIn = (holder) =>
  [...holder.children].flatMap((child) => (child.matches(".behind") ? [] : child.matches(".in-source") ? [...child.children] : [child]));

function pairInView() {
  if (isAtTop()) return pairs[0];
  // The last sections may be too short ever to reach the top.
  if (isScrolledTo(furthestY())) return pairs.at(-1);
  return pairs.findLast((pair) => topOf(pair) < readingLine() + 36) ?? pairs[0];
}

// Returns the way from a section down to the block at the reading line. Side by side, it is
// measured in `language`.
function measurePlace(language) {
  if (isAtTop()) return null;
  const line = readingLine();
  const reachesLine = (block) => isShown(block) && bottomOf(block) > line;
  const editions = all(".edition").filter(isShown);
  const first = editions.find(reachesLine) ?? editions.at(-1);
  const edition = editions.find((other) => other.lang === language && topOf(other) === topOf(first)) ?? first;

  const steps = [];
  for (let block = edition; block; ) {
    const children = blocksIn(block);
    const index = block.matches(HOLDS_BLOCKS) ? children.findIndex(reachesLine) : -1;
    steps.push({ past: line - topOf(block), height: block.offsetHeight, count: children.length, index });
    block = children[index] instanceof HTMLElement ? children[index] : undefined;
  }
  return { pair: edition.parentNode.id, language: edition.lang, steps };
}

// Scrolls to a place. Returns false if the page no longer has its section.
function returnTo(place) {
  if (!place) {
    scrollTo(0, 0);
    return true;
  }
  const editions = byId(place.pair) ? all(".edition", byId(place.pair)).filter(isShown) : [];
  let block = editions.find((edition) => edition.lang === place.language) ?? editions[0];
  if (!block) return false;

  // A translation with as many blocks has this one in the same position.
  let [step, ...deeper] = place.steps;
  for (const next of deeper) {
    const children = blocksIn(block), child = children[step.index];
    if (children.length !== step.count || !isShown(child)) break;
    [block, step] = [child, next];
  }
  const { height } = block.getBoundingClientRect();
  const past = step.past < 0 ? step.past : (step.past / (step.height || 1)) * height;
  scrollBy(0, topOf(block) + past - readingLine());
  return true;
}
