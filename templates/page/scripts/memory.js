// What this tab remembers. A browser may refuse its storage, and then it lasts as long as the page.
const remembered = new Map();

function remember(name, value) {
  remembered.set(name, value);
  try {
    sessionStorage.setItem("olcut " + name, JSON.stringify(value));
  } catch {}
}

function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem("olcut " + name)) ?? remembered.get(name);
  } catch {
    return remembered.get(name);
  }
}

// Returns how the reader left this entry of the history, or nothing if it is new.
// A choice at the switch holds for the entries from before it too.
function earlierVisit() {
  if (!history.state?.key) return undefined;
  const visit = recall(history.state.key) ?? history.state;
  const choice = recall("choice");
  return choice?.time >= visit.time ? { ...visit, view: choice.view } : visit;
}
