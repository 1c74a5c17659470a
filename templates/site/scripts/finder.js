// Search. The index, search.js, is loaded when the reader first asks for it.
// @ts-nocheck
(() => {
  const form = document.querySelector(".finder");
  if (!form) return;
  const input = form.querySelector("input");
  const panel = form.querySelector(".found");
  const [status, list] = panel.children;
  const root = document.body.dataset.root;
  const MOST_SHOWN = 30;
  let entries, loader;

  // Letter case and accents don't count. Each character keeps its place, for the excerpt.
  const fold = (text) =>
    text.replace(/[^ -@[-~]/g, (letter) => {
      const [plain, accent] = letter.toLowerCase().normalize("NFD");
      return accent && !/\p{M}/u.test(accent) ? letter : plain;
    });

  (window.donimoes ??= {}).index = (rows) => {
    entries = rows.map(([address, chapter, title, text]) => ({
      address, chapter, title, text, folded: [title, chapter, text].map(fold),
    }));
    search();
  };

  function load() {
    if (loader) return;
    loader = Object.assign(document.createElement("script"), { src: `${root}search.js` });
    loader.onerror = () => {
      loader = null;
      status.textContent = form.dataset.failed;
    };
    document.head.append(loader);
  }

  // A number must match whole, and a tile either way round. A word matches from its start, without its English ending.
  function patterns(query) {
    return (fold(query.normalize()).match(/\d+[-|]\d+|[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 12).map((word) => {
      const [, one, other] = word.match(/^(\d+)[-|](\d+)$/) ?? [];
      if (one) return new RegExp(`(?<!\\d)(?:${one}[-|–]${other}|${other}[-|–]${one})(?!\\d)`);
      if (/^\d+$/.test(word)) return new RegExp(`(?<!\\d)${word}(?!\\d)`);
      const stem = word.replace(/(?<=[a-z]{3})(ing|ed|es|s|e)$/, "");
      return new RegExp(/^[a-z]/.test(stem) ? `\\b${stem}[a-z]*` : stem, "u");
    });
  }

  function score({ folded: [title, chapter, text] }, words) {
    const points = words.map((w) => 6 * w.test(title) + 4 * w.test(chapter) + w.test(text));
    return points.every(Boolean) ? points.reduce((a, b) => a + b) + 1 / (2 + title.length) : 0;
  }

  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  function result({ address, chapter, title, text, folded }, words) {
    const hit = words.map((word) => word.exec(folded[2])).find(Boolean);
    const [start, end] = hit ? [hit.index, hit.index + hit[0].length] : [0, 0];
    const from = start > 50 ? text.lastIndexOf(" ", start - 40) + 1 || start - 40 : 0;
    const excerpt = element(
      "span",
      (from ? "…" : "") + text.slice(from, start),
      element("mark", text.slice(start, end)),
      text.slice(end, end + 90) + (text.length > end + 90 ? "…" : ""),
    );
    const name = element("strong", chapter === title ? title : `${chapter} › ${title}`);
    return element("li", Object.assign(element("a", name, excerpt), { href: root + address }));
  }

  function counted(count) {
    const { forms, which } = JSON.parse(form.dataset.counts);
    return forms[which[count < 200 ? count : 100 + (count % 100)] ?? which.at(-1)].replace("{n}", count);
  }

  function search() {
    const words = patterns(input.value);
    panel.hidden = !words.length;
    load();
    if (!entries || !words.length) return;
    const scored = entries.map((entry) => [score(entry, words), entry]).filter(([points]) => points);
    const best = scored.sort((a, b) => b[0] - a[0]).slice(0, MOST_SHOWN);
    list.replaceChildren(...best.map(([, entry]) => result(entry, words)));
    status.textContent = counted(scored.length);
  }

  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!panel.hidden) list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  });
  for (const kind of ["click", "focusin"]) {
    document.addEventListener(kind, ({ target }) => {
      if (!form.contains(target) || (kind === "click" && target.closest("a"))) panel.hidden = true;
    });
  }
})();
