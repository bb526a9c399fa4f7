// Turns one prediction into elements.

import { element } from "./dom.js";
import { explanation } from "./explanation.js";

const percent = (value) => `${(value * 100).toFixed(1)}%`;
const heading = (text) => element("h2", {}, text);
const answer = (text) => element("p", { className: "answer" }, text);
const refusal = (text) => element("p", { className: "answer refusal" }, text);
const note = (text) => element("p", { className: "note" }, text);

function bar(name, value, threshold) {
  const track = element("span", { className: "track" }, element("progress", { value, ariaLabel: name }));
  if (threshold !== undefined) {
    track.classList.add("ticked");
    track.style.setProperty("--threshold", percent(threshold));
  }
  return element("div", { className: "bar" }, element("span", {}, name), track, element("span", {}, percent(value)));
}

const bars = (names, values, threshold) => names.map((name, index) => bar(name, values[index], threshold));
const rejected = (children) => element("div", { className: "rejected" }, ...children);

const verdict = (row, threshold) =>
  threshold !== undefined &&
  note(`The score, ${percent(row.score)}, ${row.match ? "reaches" : "is below"} the threshold of ${percent(threshold)}.`);

// `out_of_scope` does not come from the confidence alone, so these bars have no threshold.
function intent(row) {
  const candidates = bars(row.top_labels, row.top_scores);
  if (!row.out_of_scope) return [heading("Intent"), answer(row.label), ...candidates];
  return [
    heading("Intent"),
    refusal("This message fits no label."),
    note("The model flags it as out of scope."),
    heading("Candidates, none accepted"),
    rejected(candidates),
  ];
}

// Lists of labels are padded with empty names.
function labelSet(row) {
  const given = row.labels.filter(Boolean);
  const isNew = (_, index) => !given.some((label) => `${label}##`.startsWith(`${row.top_labels[index]}##`));
  const others = bars(row.top_labels.filter(isNew), row.top_scores.filter(isNew));
  return [
    heading("Labels"),
    given.length ? answer(given.join(" · ")) : refusal("This message fits no label."),
    ...bars(given, row.scores),
    others.length && heading(given.length ? "Other candidates, not accepted" : "Candidates, none accepted"),
    others.length && rejected(others),
  ];
}

function levels(row) {
  const path = row.level_labels.filter(Boolean);
  const stopped = path.at(-1) !== row.label;
  return [heading("Levels"), ...bars(path, row.level_confidences), stopped && note("No label is sure enough, so the answer is a parent.")];
}

function slots(row, { inputs }) {
  const found = row.slot_names.slice(0, row.slot_count).map((name, index) => {
    const [value, role, canonical] = [row.slot_values[index], row.slot_roles?.[index], row.slot_canonicals?.[index]];
    return {
      name: role && role !== name ? `${name} (${role})` : name,
      value: canonical && canonical !== value ? `${value} → ${canonical}` : value,
      start: row.slot_starts[index],
      end: row.slot_ends[index],
    };
  });
  const captions = found.map(({ name, value }) => `${name}: ${value}`);
  return [heading(found.length ? "Slots" : "No slots"), marked(inputs.text, found), ...bars(captions, row.slot_confidences)];
}

function marked(text, spans) {
  // Offsets count code points, where JavaScript's own indices count UTF-16 units.
  const characters = Array.from(text);
  const piece = (start, end) => characters.slice(start, end).join("");
  const line = element("p", { className: "answer marked" });
  let position = 0;
  for (const { name, start, end } of spans) {
    const mark = element("mark", {}, piece(start, end));
    mark.dataset.name = name;
    line.append(piece(position, start), mark);
    position = end;
  }
  line.append(piece(position));
  return line;
}

const pair = (row, { threshold }) => [
  heading("Similarity"),
  answer(row.match ? "Match" : "No match"),
  verdict(row, threshold),
  bar("score", row.score, threshold),
];

function faq(row, { threshold }) {
  const candidates = bars(row.top_questions, row.top_scores, threshold);
  return row.match
    ? [heading("Answer"), answer(row.answer), verdict(row, threshold), heading("Closest questions"), ...candidates]
    : [heading("Result"), refusal("No stored answer fits this message."), verdict(row, threshold), heading("Candidates, none accepted"), rejected(candidates)];
}

const truncation = () => [element("p", { className: "warning" }, "The text is longer than the model reads, so its end was ignored.")];

// Each view that fits a row is drawn, in this order. A view may return false for a part that it lacks.
const VIEWS = [
  { fits: (row) => "slot_count" in row, draw: slots },
  { fits: (row) => "label" in row, draw: intent },
  { fits: (row) => "level_labels" in row && !row.out_of_scope, draw: levels },
  { fits: (row) => "labels" in row, draw: labelSet },
  { fits: (row) => "top_questions" in row, draw: faq },
  { fits: (row, { inputs }) => "text_a" in inputs, draw: pair },
  { fits: (row) => row.truncated, draw: truncation },
  { fits: (row) => row.explanation, draw: explanation },
];

// `context` holds the request's `inputs`, and the model's `threshold` if it tells it.
export const render = (row, context) =>
  VIEWS.filter((view) => view.fits(row, context)).flatMap((view) => view.draw(row, context)).filter(Boolean);
