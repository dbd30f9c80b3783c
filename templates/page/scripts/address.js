// What an address says. Its fragment names a view and a place: #en, #en-results, #both-tr-results.
// An id holds its language as a word, as en-results and fn-en-1 do, and its translation's has the other.
const LANGUAGE_IN_ID = new RegExp(`(^|-)(${LANGUAGES.join("|")})(?=-|$)`);
const translatedId = (id, language) => id.replace(LANGUAGE_IN_ID, "$1" + language);

// Returns the view and the id that a fragment names. It may name neither.
function readFragment(hash) {
  let name = hash.slice(1);
  try {
    name = decodeURIComponent(name);
  } catch {
    // A stray % names nothing.
  }
  const id = name.replace(/^both(-|$)/, "");
  return { id, view: id === name ? LANGUAGE_IN_ID.exec(id)?.[2] : "both" };
}

const fragmentFor = (id, view) => "#" + (view === "both" ? "both-" + id : translatedId(id, view));
