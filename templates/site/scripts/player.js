// Steps through a solution or a record. The frames were made by the rule engine: there are no rules here.
// @ts-nocheck
(() => {
  const SVG = "http://www.w3.org/2000/svg";
  const CELL_PIXELS = 64;
  const KEYS = { ArrowRight: "next", ArrowLeft: "back", Home: "start", End: "end" };
  const scripts = new Map();
  document.documentElement.classList.add("has-scripts");

  // A script loads from a folder as well as from a server. `fetch` does not.
  (window.donimoes ??= {}).frames = (replay, words) => (document.currentScript.data = [replay, words]);
  function load(src) {
    const loading = scripts.get(src) ?? new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src });
      script.onload = () => resolve(script.data);
      script.onerror = () => reject(scripts.delete(src));
      document.head.append(script);
    });
    scripts.set(src, loading);
    return loading;
  }

  // Where every piece is in each frame. A frame lists only the pieces that change.
  function positions(replay) {
    const all = [];
    for (const changes of [replay.start, ...replay.frames.map((frame) => frame.slice(1))]) {
      const now = new Map(all.at(-1));
      for (const [piece, ...place] of changes) place.length ? now.set(piece, place) : now.delete(piece);
      all.push(now);
    }
    return all;
  }

  function makeDialog(title, words) {
    const dialog = Object.assign(document.createElement("dialog"), { className: "player donimoes", dir: "ltr" });
    dialog.innerHTML = `<style></style>
      <div class="player-top"><h2></h2><button type="button" data-go="close"></button></div>
      <svg class="player-board" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round"></svg>
      <p class="player-status" role="status"></p>
      <div class="player-controls">
        <button type="button" data-go="start"></button>
        <button type="button" data-go="back"></button>
        <button type="button" data-go="next" autofocus></button>
        <button type="button" data-go="reveal"></button>
      </div>
      <ol class="player-moves"></ol>`;
    for (const button of dialog.querySelectorAll("button")) button.textContent = words[button.dataset.go];
    dialog.querySelector("ol").setAttribute("aria-label", words.list);
    dialog.setAttribute("aria-label", title);
    dialog.querySelector("h2").textContent = title;
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    return dialog;
  }

  function makeBoard(board, replay) {
    const frames = positions(replay);
    const pieces = new Map(replay.order.map((number) => [number, document.createElementNS(SVG, "g")]));
    const looks = new Map();
    board.setAttribute("viewBox", replay.box.join(" "));
    board.style.maxWidth = `${(replay.box[2] / replay.unit) * CELL_PIXELS}px`;
    board.append(...pieces.values());
    return (frame) => {
      if (replay.stacks) {
        board.append(...replay.stacks[frame].map((number) => pieces.get(number)));
        board.getBBox(); // A piece that has been put back glides only from where it has been laid out.
      }
      for (const [number, piece] of pieces) {
        const place = frames[frame].get(number);
        piece.classList.toggle("away", !place);
        // A piece that has yet to appear waits where it will, so it fades in and does not fly.
        const [look, x, y] = place ?? (looks.has(piece) ? [] : frames.find((f) => f.has(number)).get(number));
        if (look === undefined) continue;
        if (looks.get(piece) !== look) piece.innerHTML = replay.looks[look];
        looks.set(piece, look);
        piece.style.transform = `translate(${x}px, ${y}px)`;
      }
    };
  }

  function isDark(dialog) {
    const [red, green, blue] = getComputedStyle(dialog).color.match(/[\d.]+/g).map(Number);
    return red + green + blue > 384;
  }

  function open(title, replay, words) {
    const say = (name, values) => words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
    const dialog = makeDialog(title, words);
    const [style, board, status, list] = ["style", "svg", "p", "ol"].map((s) => dialog.querySelector(s));
    const draw = makeBoard(board, replay);
    const steps = replay.frames.map(([step]) => step);
    const last = steps.length;
    const moves = (frame) => steps.slice(0, frame).filter((s) => !replay.uncounted.includes(s)).length;
    const told = Object.assign(document.createElement("div"), { className: "player-told", ariaLive: "polite" });
    let frame = 0;
    style.textContent = replay.dark;

    function reveal(count) {
      for (let step = list.children.length; step < count; step++) {
        const button = Object.assign(document.createElement("button"), { type: "button" });
        button.textContent = replay.steps[step];
        button.onclick = () => show(steps.lastIndexOf(step) + 1);
        list.appendChild(document.createElement("li")).append(button);
      }
      enable("reveal", list.children.length < replay.steps.length);
    }

    // A record has words at each move. They go under the buttons, which then stay put.
    function tell(place, said, comment, notes, alt, isRefused) {
      if (!told.isConnected) list.before(told);
      told.innerHTML = `<p>${comment}</p><p></p><p></p>`;
      [told.children[1].textContent, told.children[2].textContent] = [said, notes];
      status.textContent = place;
      status.className = `player-status ${isRefused ? "wrong" : ""}`;
      board.setAttribute("aria-label", alt);
    }

    function enable(name, isOn) {
      dialog.querySelector(`[data-go=${name}]`).setAttribute("aria-disabled", !isOn);
    }

    function show(wanted) {
      frame = Math.max(0, Math.min(last, wanted));
      const step = steps[frame - 1] ?? -1;
      const isEnd = frame === last;
      const move = replay.steps[step]?.replace(/:$/, "") ?? words.first;
      const isCounted = frame && !replay.uncounted.includes(step);
      const place = isCounted ? say("move", { number: moves(frame), all: moves(last), move }) : move;
      draw(frame);
      reveal(step + 1);
      status.textContent = isEnd ? say(replay.fault ? "wrong" : "solved", { place, reason: replay.fault }) : place;
      status.className = `player-status ${isEnd ? (replay.fault ? "wrong" : "solved") : ""}`;
      board.setAttribute("aria-label", say("board", { place }));
      if (replay.told) tell(place, ...replay.told[frame], isEnd && replay.fault);
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const current = list.children[step]?.firstChild;
      current?.setAttribute("aria-current", "step");
      if (current) list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
      for (const name of ["start", "back"]) enable(name, frame > 0);
      enable("next", !isEnd);
    }

    const actions = {
      start: () => show(0),
      back: () => show(frame - 1),
      next: () => show(frame + 1),
      end: () => show(last),
      reveal: () => reveal(replay.steps.length),
      close: () => dialog.close(),
    };
    dialog.addEventListener("click", ({ target }) => actions[target.dataset.go]?.());
    dialog.addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[KEYS[event.key]]();
    });
    // A tap or a swipe to the left goes on, and a swipe to the right goes back.
    let touched = 0;
    board.addEventListener("pointerdown", (event) => (touched = event.clientX));
    board.addEventListener("pointerup", (event) => {
      if (!event.button) actions[event.clientX - touched > 30 ? "back" : "next"]();
    });

    show(0);
    dialog.showModal();
    board.classList.toggle("dark", isDark(dialog));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.(".donimoes button[data-frames]");
    if (!button) return;
    load(button.dataset.frames).then(
      (data) => document.querySelector("dialog.donimoes") || open(button.dataset.title, ...data),
      () => (button.textContent = button.dataset.failed),
    );
  });

  // Following a link to a solution is asking to see it.
  function openTarget() {
    const target = document.querySelector(".donimoes :target");
    const spoiler = target?.closest(".answers > li, .card")?.querySelector("details.spoiler");
    if (spoiler) spoiler.open = true;
  }
  addEventListener("hashchange", openTarget);
  addEventListener("load", openTarget);
})();
