// The boxes for a signature's inputs. A box is kept when it leaves the page, and its text with it.

import { byId, element, setOptions } from "./dom.js";

const TITLES = { text: "Message", text_a: "First text", text_b: "Second text", answer: "Answer", intent: "Intent" };
const BOX = { rows: 2, placeholder: "Type here · 在此输入" };

const labels = new Map();
const fields = () => Array.from(byId("inputs").children, (label) => label.control);

export const typed = () => Object.fromEntries(fields().map((field) => [field.name, field.value]));

// `choices` gives the valid values of some inputs, which then get a menu.
export function showFields(inputs, choices) {
  const form = byId("inputs");
  const isFirstTime = !form.children.length;
  const names = new Set([...Object.keys(TITLES).filter((name) => inputs.includes(name)), ...inputs]);
  const wanted = Array.from(names, (name) => labelledField(name, choices[name]));
  // A box that stays is not moved, which would interrupt typing.
  Array.from(form.children).filter((label) => !wanted.includes(label)).forEach((label) => label.remove());
  wanted.forEach((label, place) => form.children[place] === label || form.insertBefore(label, form.children[place] ?? null));
  if (isFirstTime) fields()[0].focus();
}

function labelledField(name, choices) {
  const tag = choices ? "select" : "textarea";
  // A message becomes the first text of a pair, and back.
  const key = `${tag} ${name === "text_a" ? "text" : name}`;
  if (!labels.has(key)) labels.set(key, element("label", {}, "", element(tag, choices ? {} : BOX)));
  const label = labels.get(key);
  label.firstChild.data = TITLES[name] ?? name;
  label.control.name = name;
  if (choices) setOptions(label.control, ["", ...choices]);
  return label;
}
