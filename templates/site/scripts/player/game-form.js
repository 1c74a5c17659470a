// The form that comes before a game. Its fields, and what is wrong with them, come from the rules.
import { element } from "../element.js";

/**
 * With no `choices`, a value of that `type` is typed.
 * @typedef {{ name: string, label: string, value: string, help?: string, choices?: Record<string, string>, type?: string,
 *   placeholder?: string, longest?: number }} Field
 */

/** @param {Field} field */
function rowFor({ name, label, value, help, choices, type, placeholder, longest }) {
  const options = Object.entries(choices ?? {}).map(([value, text]) => new Option(text, value));
  const id = `game:${name}`;
  const input = document.createElement(choices ? "select" : "input");
  if (type) input.setAttribute("type", type);
  input.append(...options);
  Object.assign(input, { id, name, value });
  // A field with a placeholder goes beside the one before it, and shows no label.
  if (placeholder) Object.assign(input, { placeholder, ariaLabel: label, maxLength: longest, autocomplete: "off" });
  const row = placeholder ? element("div", { className: "second" }, input) : element("div", {}, element("label", { htmlFor: id }, label), input);
  row.dataset.name = name;
  if (!help) return row;
  input.setAttribute("aria-describedby", `${id}:help`);
  row.append(element("small", { id: `${id}:help` }, help));
  return row;
}

/**
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>, begins: boolean) => void} choose
 * @returns {(fields: Field[] | null) => void}
 */
export function makeForm(form, choose) {
  const rows = /** @type {HTMLElement} */ (form.firstElementChild);
  const values = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  form.onchange = () => form.hidden || choose(values(), false);
  form.onsubmit = (event) => {
    event.preventDefault();
    choose({ ...values(), seed: String(Math.floor(Math.random() * 1e9)) }, true);
  };
  // Only seats come and go, so a row that is being filled in is left alone.
  return (fields) => {
    form.hidden = !fields;
    const old = /** @type {HTMLElement[]} */ ([...rows.children]);
    for (const row of old) if (!fields?.some(({ name }) => name === row.dataset.name)) row.remove();
    rows.append(...(fields ?? []).filter(({ name }) => !old.some((row) => row.dataset.name === name)).map(rowFor));
  };
}
