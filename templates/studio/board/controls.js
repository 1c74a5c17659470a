// The controls beside the board, as Python lists them. An element lasts as long as its control, and so keeps the focus.

import { element } from "../../site/scripts/element.js";

/** @import { Control, Group } from "./types.js" */

// Long enough that a word is one step of undo.
const TYPING_MILLISECONDS = 400;

/** @type {(group: Group, control: Control) => string} */
export const nameOf = (group, control) => `${group.id}/${control.id}`;

/** Moves no child that stays, since that would take the focus from it. @type {(parent: Element, children: Element[]) => Element} */
function fill(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null));
  return parent;
}

/**
 * @param {(typed: string) => void} onTyped at a pause in the typing, or at its end
 * @param {() => void} onEnter
 */
function makeField(onTyped, onEnter) {
  const input = document.createElement("input");
  input.autocapitalize = input.autocomplete = "off";
  let timer = 0;
  const send = () => {
    clearTimeout(timer);
    onTyped(input.value);
  };
  input.onfocus = () => input.select();
  input.onchange = send;
  input.oninput = () => {
    clearTimeout(timer);
    if (input.value.trim()) timer = setTimeout(send, TYPING_MILLISECONDS);
  };
  input.onkeydown = ({ key }) => void (key === "Enter" && onEnter());
  return input;
}

/**
 * @param {(name: string, given?: string | number) => void} onUse with what was typed, or the index of what was chosen
 * @param {() => void} backToBoard
 */
export function makeControls(onUse, backToBoard) {
  const node = element("div", { className: "groups" });
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  /** @type {Map<string, HTMLElement>} */
  let before = new Map();

  /**
   * @template {HTMLElement} Kind
   * @param {string} name
   * @param {() => Kind} make
   */
  function kept(name, make) {
    const found = /** @type {Kind} */ (before.get(name) ?? make());
    shown.set(name, found);
    return found;
  }

  /** @type {(name: string, control: Control) => HTMLElement} */
  function button(name, { label, text, pressed }) {
    const made = kept(name, () => document.createElement("button"));
    if (!made.textContent) made.textContent = text ?? label;
    if (text) made.ariaLabel = made.title = label;
    if (pressed !== undefined) made.ariaPressed = String(pressed);
    made.onclick = () => onUse(name);
    return made;
  }

  /** @type {(name: string, control: Control) => HTMLElement} */
  function field(name, { value, longest = 1, isNumeric }) {
    const input = kept(name, () => makeField((typed) => onUse(name, typed), backToBoard));
    Object.assign(input, { maxLength: longest, size: longest, inputMode: isNumeric ? "numeric" : "text" });
    if (input !== document.activeElement) input.value = String(value);
    return input;
  }

  /** @type {(name: string, control: Control) => HTMLElement} */
  function menu(name, { choices = [], chosen = 0 }) {
    const select = kept(name, () => document.createElement("select"));
    select.onchange = () => onUse(name, select.selectedIndex);
    select.replaceChildren(...choices.map(({ label }, index) => element("option", { selected: index === chosen }, label)));
    return select;
  }

  /** @type {(group: Group, control: Control) => Element} */
  function controlElement(group, control) {
    const name = nameOf(group, control);
    if (control.kind === "button") return button(name, control);
    const words = kept(`${name} words`, () => element("span", {}, control.label));
    return fill(kept(`${name} label`, () => element("label", {})), [words, { field, menu }[control.kind](name, control)]);
  }

  /** @param {Group} group */
  function groupElement(group) {
    const legend = Object.assign(kept(`${group.id} legend`, () => element("legend", {})), { textContent: group.name });
    const rows = group.rows.map(({ look, caption, controls }) => {
      const row = kept(`${nameOf(group, controls[0])} row`, () => element("div", { className: look }));
      if (caption) row.dataset.caption = caption;
      return fill(row, controls.map((control) => controlElement(group, control)));
    });
    return fill(kept(group.id, () => element("fieldset", {})), [legend, ...rows]);
  }

  return {
    node,
    /** @param {Group[]} groups */
    show(groups) {
      const hadFocus = node.contains(document.activeElement);
      [before, shown] = [shown, new Map()];
      fill(node, groups.map(groupElement));
      if (hadFocus && !node.contains(document.activeElement)) backToBoard();
    },
    focus: (/** @type {string} */ name) => shown.get(name)?.focus(),
  };
}
