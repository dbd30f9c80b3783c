// The page reads without this. It keeps the place and the address through a change of view.
(() => {
  const root = document.documentElement, all = (query, within = document) => [...within.querySelectorAll(query)];
  const first = document.querySelector(".edition").lang, top = (element) => element.getBoundingClientRect().top;
  const line = () => document.querySelector(".bar").offsetHeight + 24;

  function show(view) {
    const language = view === "both" ? first : view;
    root.dataset.view = view;
    root.lang = language;
    document.getElementById("show-" + view).checked = true;
    for (const link of all(".pdf-link")) link.href = "report.pdf" + (language === first ? "" : "#nameddest=" + language);
  }

  function change(view) {
    const seen = all(".edition").filter((edition) => edition.offsetParent);
    const from = seen.find((edition) => edition.getBoundingClientRect().bottom > line()) ?? seen.at(-1);
    const blocks = [...from.children];
    const index = Math.max(blocks.findLastIndex((block) => top(block) <= line()), 0);
    const to = view === "both" ? from : from.parentNode.querySelector(`.edition[lang=${view}]`);
    // A translation with as many paragraphs has this one in the same place.
    const [old, twin] = to.children.length === blocks.length ? [blocks[index], to.children[index]] : [from, to];
    const past = line() - top(old), share = past / (old.offsetHeight || 1), wasAtTop = scrollY < 8;
    show(view);
    if (!wasAtTop) scrollBy(0, top(twin) - line() + (past < 0 ? past : share * twin.offsetHeight));
    const heading = to.querySelector("h1, h2, h3");
    history.replaceState(null, "", "#" + (view === "both" ? "both-" : "") + heading.id);
  }

  function follow(event) {
    let name = location.hash.slice(1);
    try { name = decodeURIComponent(name); } catch {}
    const target = document.getElementById(name.replace(/^both-/, "")), before = root.dataset.view;
    const view = target && name.startsWith("both-") ? "both" : target?.closest(".edition")?.lang ?? first;
    if (document.getElementById("show-both")) show(view);
    for (let fold = target; (fold = fold?.parentNode.closest("details")); ) fold.open = true;
    // On a reload, the browser has a better place than the section's top.
    const isNew = event ? before !== view : performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (isNew) target?.scrollIntoView();
  }

  addEventListener("hashchange", follow);
  follow();
  for (const input of all(".switch input")) {
    input.addEventListener("change", () => change(input.id.slice("show-".length)));
    // After a click, the arrow keys are meant to scroll.
    input.addEventListener("pointerup", () => setTimeout(() => input.blur()));
  }
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || root.dataset.view !== "both" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    location.hash = "both-" + link.hash.slice(1);
    document.getElementById(decodeURIComponent(link.hash.slice(1)))?.scrollIntoView();
  });

  // So that a change of language finds the same solutions open.
  addEventListener("toggle", ({ target }) => {
    const edition = target.closest(".edition"), index = all("details", edition).indexOf(target);
    for (const other of edition.parentNode.children) {
      const twin = all("details", other)[index];
      if (twin) twin.open = target.open;
    }
  }, true);

  // From a disk, a browser would open the file instead of saving it.
  for (const source of location.protocol === "file:" ? all("a[data-content]") : []) {
    for (const link of all(`a[href="${source.download}"]`)) {
      link.download = source.download;
      link.href = source.dataset.content;
    }
  }

  for (const code of all("pre:not(.output)")) {
    const words = code.closest(".edition").lang === "tr" ? ["Kopyala", "Kopyalandı"] : ["Copy", "Copied"];
    const button = Object.assign(document.createElement("button"), { className: "copy", type: "button" });
    const say = (text) => button.setAttribute("aria-label", (button.dataset.text = text));
    say(words[0]);
    button.addEventListener("click", async () => {
      // Without the clipboard, as on a plain http: address, the code is at least selected.
      if (!navigator.clipboard) return getSelection().selectAllChildren(code);
      await navigator.clipboard.writeText(code.textContent + "\n");
      say(words[1]);
      setTimeout(say, 2000, words[0]);
    });
    const holder = Object.assign(document.createElement("div"), { className: "code" });
    code.replaceWith(holder);
    holder.append(code, button);
  }
})();
