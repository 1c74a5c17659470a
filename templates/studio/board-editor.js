// The board of the diagram that the cursor is in. Python makes every edit, and says what to draw.

import { element } from "../site/scripts/element.js";
import { makeControls, nameOf } from "./board/controls.js";
import { followGestures } from "./board/gestures.js";
import { makePalette } from "./board/palette.js";
import { makeSession } from "./board/session.js";
import { makeSurface } from "./board/surface.js";

/** @import { Control, Group, Place, Tool, View } from "./board/types.js" */

/**
 * @param {HTMLElement} parent
 * @param {import("./scripts/types.js").Ask} ask
 * @param {(text: string) => void} onChange
 */
export function boardEditor(parent, ask, onChange) {
  const root = element("section", { className: "board-editor" });
  const surface = makeSurface();
  const halves = element("input", { type: "checkbox" });
  const hint = element("p", { className: "hint" });
  const status = element("p", { className: "status", role: "status" });
  const controls = makeControls(
    (name, given) => session.next(() => useControl((group, control) => nameOf(group, control) === name, given)),
    () => surface.node.focus(),
  );
  const session = makeSession(ask, { tool: () => tool.name, onChange, onView, onBusy: (isBusy) => void (root.ariaBusy = String(isBusy)) });
  /** @type {Tool} */
  let tool;
  /** @type {HTMLElement | undefined} */
  let palette;
  parent.append(root);

  /** Builds the editor when it is first needed. */
  async function prepare() {
    if (palette) return;
    /** @type {{ tools: Tool[], words: Record<string, string> }} */
    const { tools, words } = await ask({ do: "board-tools" });
    const stride = () => (halves.checked || tool.isBetween ? 1 : 2);
    const useKey = (/** @type {string} */ key) => useControl((_, control) => control.key?.toLowerCase() === key.toLowerCase());
    const dropping = followGestures(surface, session, { tool: () => tool, stride, useTool, useKey, tell });
    const { node, choose } = makePalette(tools, words.tools, { onChoose, ...dropping });
    choose(tools.findIndex(({ name }) => name === "tile"));
    const keys = element("p", { className: "keys", id: "board-keys" }, words.keys);
    surface.node.ariaLabel = words.board;
    surface.node.setAttribute("aria-describedby", keys.id);
    root.ariaLabel = words.editor;
    const footing = element("div", { className: "footing" }, status, element("label", {}, halves, words.halves));
    root.append((palette = node), hint, keys, surface.node, footing, controls.node);
  }

  /** @param {Tool} chosen */
  function onChoose(chosen) {
    tool = chosen;
    hint.textContent = tool.hint;
  }

  /** @type {(text: string, isBad?: boolean) => void} */
  function tell(text, isBad = false) {
    status.textContent = text;
    status.classList.toggle("bad", isBad);
  }

  /** @type {(view: View, isNew: boolean) => void} */
  function onView(view, isNew) {
    for (const part of [surface.node, controls.node]) part.inert = Boolean(view.fault);
    tell(view.fault || view.reason || view.status, Boolean(view.fault || view.reason));
    if (view.fault) return;
    root.classList.remove("closed");
    surface.show(view, isNew);
    controls.show(view.groups);
    if (!surface.holds(view.selected)) session.next(() => session.send({ selected: [0, 0] }));
  }

  /** @param {(group: Group, control: Control) => boolean} isWanted */
  function findControl(isWanted) {
    const groups = session.view()?.groups ?? [];
    const all = groups.flatMap((group) => group.rows.flatMap((row) => row.controls.map((control) => ({ group, control }))));
    return all.find(({ group, control }) => isWanted(group, control));
  }

  /** @type {(used: Tool, path: Place[]) => Promise<void>} */
  async function useTool({ name }, path) {
    await session.send({ edit: { action: name, path } });
    controls.node.scrollTop = 0;
    const found = findControl((_, control) => control.opensWith === name);
    if (found && path.length === 1) controls.focus(nameOf(found.group, found.control));
  }

  /** @type {(isWanted: Parameters<typeof findControl>[0], given?: string | number) => Promise<void>} */
  async function useControl(isWanted, given) {
    const found = findControl(isWanted);
    if (!found) return;
    const { action, value, choices } = found.control;
    await session.send({ edit: { action, path: [found.group.at], value: choices ? choices[Number(given)].value : (given ?? value) } });
  }

  return {
    show: (/** @type {string} */ text) => session.show(text, prepare),
    hide() {
      session.close();
      root.classList.add("closed");
    },
  };
}
