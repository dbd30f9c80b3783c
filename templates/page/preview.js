// Added to each page of a preview. It loads the page again when that changes, and shows messages.
async function followBuilds({ news, page, version }) {
  const PAUSE_MILLISECONDS = 250;
  const STOPPED = "The preview has stopped, so this page may be out of date. Start olcut preview again, and it will go on.";
  let notice;

  function say(text, isError) {
    notice?.remove();
    if (!text) return;
    notice = document.createElement("div");
    notice.setAttribute("role", isError ? "alert" : "status");
    notice.lang = "en";
    notice.style.cssText = "position:fixed;inset:auto 0 0;z-index:99;padding:1em;overflow:auto;" +
      "white-space:pre-wrap;overflow-wrap:anywhere;font:14px/1.45 monospace;" +
      (isError ? "max-height:60vh;background:#7a1f00;color:#fff" : "max-height:25vh;background:#ffe9a8;color:#3b2a00");
    notice.textContent = text;
    if (!isError) {
      const hide = Object.assign(document.createElement("button"), { type: "button", textContent: "Hide" });
      hide.style.cssText = "float:right;margin-left:1em;padding:.2em .8em;font:inherit;color:inherit;background:none;border:1px solid;cursor:pointer";
      hide.addEventListener("click", () => {
        sessionStorage.setItem("olcut hidden warnings", text);
        notice.remove();
      });
      notice.prepend(hide);
    }
    if (isError || sessionStorage.getItem("olcut hidden warnings") !== text) document.body.append(notice);
  }

  // A page that is on its way out loses its request, though the server still runs.
  let isLeaving = false;
  addEventListener("beforeunload", () => {
    isLeaving = true;
    setTimeout(() => (isLeaving = false), 2000);
  });

  restorePlace(page);
  for (let messages = ""; ; await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS))) {
    let latest;
    try {
      // With a cache, Chromium would make each tab wait for another's request to the same address.
      const answer = await fetch(news + "?" + new URLSearchParams({ page, version, messages }), { cache: "no-store" });
      latest = await answer.json();
    } catch {
      if (messages !== "stopped" && !isLeaving) {
        messages = "stopped";
        say(STOPPED, true);
      }
      continue;
    }
    // A server that has just started has no version yet, and nothing better to show than this.
    if (latest.version && latest.version !== version) break;
    if (latest.messages !== messages) {
      messages = latest.messages;
      say(latest.error || latest.warnings.map((warning) => "warning: " + warning).join("\n"), Boolean(latest.error));
    }
  }
  storePlace(page);
  location.reload();
}
