// Taking code away: a button on each listing, and the files in the bar.
const COPY_WORDS = {
  tr: { ready: "Kopyala", copied: "Kopyalandı", selected: "Seçildi" },
  en: { ready: "Copy", copied: "Copied", selected: "Selected" },
};

for (const code of all("pre:not(.output)", main)) {
  const words = COPY_WORDS[code.closest(".edition").lang];
  const button = Object.assign(document.createElement("button"), { className: "copy", type: "button" });
  const say = (text) => button.setAttribute("aria-label", (button.dataset.text = text));
  say(words.ready);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent + "\n");
      say(words.copied);
    } catch {
      // The clipboard is refused, or is missing, as on a plain http: address.
      getSelection().selectAllChildren(code);
      say(words.selected);
    }
    setTimeout(say, 2000, words.ready);
  });
  const holder = Object.assign(document.createElement("div"), { className: "code" });
  code.replaceWith(holder);
  holder.append(code, button);
}

// From a disk, a browser would open the file instead of saving it.
for (const source of location.protocol === "file:" ? all("a[data-content]") : []) {
  for (const link of all(`a[href="${source.download}"]`)) {
    link.download = source.download;
    link.href = source.dataset.content;
  }
}
