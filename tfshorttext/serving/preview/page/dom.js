// Builds elements. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Keeps the choice if it is still offered. An unchanged menu is left alone, since it may be open.
export function setOptions(menu, values) {
  const [chosen, offered] = [menu.value, Array.from(menu.options, (option) => option.value)];
  if (JSON.stringify(values) === JSON.stringify(offered)) return;
  menu.replaceChildren(...values.map((value) => new Option(value || "Choose one", value, false, value === chosen)));
}
