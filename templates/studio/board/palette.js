// The row of tools. One is pressed to choose it, or dragged onto the board to use it there.

import { element, svgElement } from "../../site/scripts/element.js";

/** @import { Tool } from "./types.js" */

/**
 * @param {Tool[]} tools
 * @param {string} label
 * @param {{ onChoose: (tool: Tool) => void, onDrag: (event: PointerEvent) => void, onDrop: (event: PointerEvent) => void }} handlers
 */
export function makePalette(tools, label, { onChoose, onDrag, onDrop }) {
  const buttons = tools.map((tool, index) => {
    const picture = svgElement("svg", { viewBox: tool.box?.join(" ") ?? "0 0 24 24", "aria-hidden": "true" });
    if (tool.markup) picture.innerHTML = tool.markup;
    else picture.append(svgElement("path", { class: "stroked", d: tool.icon }));
    const button = element("button", { type: "button", role: "radio", title: tool.hint }, picture, element("span", {}, tool.label));
    button.onclick = () => choose(index);
    button.onpointerdown = ({ pointerId }) => {
      choose(index);
      button.setPointerCapture(pointerId);
    };
    button.onpointermove = (event) => void (button.hasPointerCapture(event.pointerId) && onDrag(event));
    button.onpointerup = (event) => void (button.hasPointerCapture(event.pointerId) && onDrop(event));
    button.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      choose((index + step + tools.length) % tools.length).focus();
    };
    return button;
  });

  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((button, index) => Object.assign(button, { ariaChecked: String(index === chosen), tabIndex: index === chosen ? 0 : -1 }));
    onChoose(tools[chosen]);
    return buttons[chosen];
  }

  return { node: element("div", { className: "palette", role: "radiogroup", ariaLabel: label }, ...buttons), choose };
}
