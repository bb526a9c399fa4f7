// Turns one prediction into elements. Strings only ever become text nodes.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const heading = (text) => element("h2", {}, text);
const answer = (text) => element("p", { className: "answer" }, text);
const notes = (...texts) => texts.filter(Boolean).map((text) => element("p", { className: "note" }, text));

const bar = (name, value) =>
  element("div", { className: "bar" },
    element("span", {}, name),
    element("progress", { value, ariaLabel: name }),
    element("span", {}, `${(value * 100).toFixed(1)}%`));

const bars = (names, values) => names.map((name, index) => bar(name, values[index]));

const intent = (row) => [
  heading("Intent"),
  answer(row.label),
  ...notes(row.out_of_scope && "Out of scope: no intent fits well."),
  ...bars(row.top_labels, row.top_scores),
];

function slots(row, text) {
  // Offsets count code points, where JavaScript's own indices count UTF-16 units.
  const characters = Array.from(text);
  const piece = (start, end) => characters.slice(start, end).join("");
  const names = row.slot_names.slice(0, row.slot_count);
  const line = element("p", { className: "answer marked" });
  let position = 0;
  names.forEach((name, index) => {
    const [start, end] = [row.slot_starts[index], row.slot_ends[index]];
    const mark = element("mark", {}, piece(start, end));
    mark.dataset.name = name;
    line.append(piece(position, start), mark);
    position = end;
  });
  line.append(piece(position));
  const found = names.map((name, index) => `${name}: ${row.slot_values[index]}`);
  return [heading(names.length ? "Slots" : "No slots"), line, ...bars(found, row.slot_confidences)];
}

const pair = (row) => [heading("Similarity"), answer(row.match ? "Match" : "No match"), bar("score", row.score)];

const faq = (row) => [
  heading("Answer"),
  answer(row.answer),
  ...notes(!row.match && "No stored question matches well."),
  heading("Closest questions"),
  ...bars(row.top_questions, row.top_scores),
];

export function render(row, inputs) {
  const views = { slot_count: slots, top_labels: intent, top_questions: faq };
  const fitting = Object.keys(views).filter((key) => key in row).map((key) => views[key]);
  return [
    ...("text_a" in inputs ? [pair] : fitting).flatMap((view) => view(row, inputs.text)),
    ...notes(row.truncated && "The text is longer than the model reads, so its end was ignored."),
  ];
}
