// Draws what `predict --explain` prints.

import { element } from "./dom.js";

// A weight is a fall in log-odds. Below this it is noise.
const LEAST_WEIGHT = 0.05;

function shaded(text, words, strongest) {
  const characters = Array.from(text);
  const places = words.flatMap(({ spans, weight }) => spans.map(([start, end]) => ({ start, end, weight })));
  const line = element("p", { className: "shaded" });
  let position = 0;
  for (const { start, end, weight } of places.sort((a, b) => a.start - b.start)) {
    const word = element("span", { className: weight > 0 ? "for" : "against", title: `weight ${weight.toFixed(1)}` }, characters.slice(start, end).join(""));
    word.style.setProperty("--strength", `${(45 * Math.abs(weight)) / strongest}%`);
    line.append(characters.slice(position, start).join(""), word);
    position = end;
  }
  line.append(characters.slice(position).join(""));
  return line;
}

const example = ({ text, text_b, label, labels, answer }) =>
  element("li", {}, [text, text_b].filter(Boolean).join(" / "), " ", element("span", { className: "note" }, label ?? answer ?? labels?.join(", ") ?? ""));

export function explanation(row, { inputs }) {
  const { nearest, reason } = row.explanation;
  const words = row.explanation.words.filter(({ weight }) => Math.abs(weight) >= LEAST_WEIGHT);
  const strongest = Math.max(1, ...words.map(({ weight }) => Math.abs(weight)));
  const texts = Object.keys(inputs).filter((name) => name.startsWith("text"));
  const deciding = words.filter(({ weight }) => weight > 0).slice(0, 3).map(({ word, weight }) => `${word} (${weight.toFixed(1)})`);
  const against = words.some(({ weight }) => weight < 0) ? " Underlined words speak against it." : "";
  // A knowledge base's view has listed its closest questions already.
  const examples = "top_questions" in row ? [] : nearest;
  return [
    ...(reason ? [element("h2", {}, "Why it is flagged"), element("p", {}, reason)] : []),
    element("h2", {}, reason ? "Words behind the first candidate" : "Deciding words"),
    ...texts.map((name) => shaded(inputs[name], words.filter(({ input }) => input === name), strongest)),
    element("p", { className: "note" }, deciding.length ? `Leaving out ${deciding.join(", ")} weakens this result most.${against}` : "No single word matters much."),
    ...(examples.length ? [element("h2", {}, "Nearest training rows"), element("ul", { className: "nearest" }, ...examples.map(example))] : []),
  ];
}
