// Builds the form from a model's signatures, and sends a request as you type.

import { element, render } from "./render.js";

const DEFAULT_SIGNATURE = "serving_default";
const TYPING_PAUSE_MS = 150;
const TITLES = { text: "Message", text_a: "First text", text_b: "Second text", answer: "Answer", intent: "Intent" };

const byId = (id) => document.getElementById(id);
const boxes = () => Array.from(byId("inputs").querySelectorAll("textarea"));
const typed = () => Object.fromEntries(boxes().map((box) => [box.name, box.value]));
const modelUrl = () => new URL(`v1/models/${encodeURIComponent(byId("model").value)}`, location).href;
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const setOptions = (id, names) => byId(id).replaceChildren(...names.map((name) => new Option(name, name)));

let signatures = {};
let pending = new AbortController();
let timer;

// Only the newest request may draw, so starting one abandons the one before.
async function call(url, options) {
  pending.abort();
  pending = new AbortController();
  const response = await fetch(url, { ...options, signal: pending.signal });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function clear(message = "") {
  byId("error").textContent = message;
  byId("result").replaceChildren();
  byId("request").hidden = true;
}

const reporting = (action) => () => action().catch((error) => error.name === "AbortError" || clear(error.message));

async function predict() {
  const inputs = typed();
  if (!Object.values(inputs).every(Boolean)) {
    pending.abort();
    return clear();
  }
  const signature = byId("signature").value;
  const body = JSON.stringify({ signature_name: signature === DEFAULT_SIGNATURE ? undefined : signature, instances: [inputs] });
  const url = `${modelUrl()}:predict`;
  const reply = await call(url, { method: "POST", body });
  clear();
  byId("result").append(...render(reply.predictions[0], inputs));
  byId("curl").textContent = `curl ${shellQuote(url)} \\\n  -d ${shellQuote(body)}`;
  byId("response").textContent = JSON.stringify(reply, null, 2);
  byId("request").hidden = false;
}

async function chooseSignature() {
  const before = typed();
  const { inputs } = signatures[byId("signature").value];
  const names = new Set([...Object.keys(TITLES).filter((name) => name in inputs), ...Object.keys(inputs)]);
  const box = (name) => element("textarea", { name, rows: 2, value: before[name] ?? "", placeholder: "Type here · 在此输入" });
  byId("inputs").replaceChildren(...Array.from(names, (name) => element("label", {}, TITLES[name] ?? name, box(name))));
  await predict();
}

async function chooseModel() {
  clearTimeout(timer);
  clear();
  // Typing now would abandon the request for the new model's signatures.
  boxes().forEach((box) => (box.disabled = true));
  signatures = (await call(`${modelUrl()}/metadata`)).metadata.signature_def.signature_def;
  const others = Object.keys(signatures).filter((name) => name.startsWith("with_"));
  setOptions("signature", [DEFAULT_SIGNATURE, ...others]);
  byId("signature-choice").hidden = others.length === 0;
  await chooseSignature();
}

async function start() {
  setOptions("model", await call("models"));
  await chooseModel();
  boxes()[0].focus();
}

byId("model").onchange = reporting(chooseModel);
byId("signature").onchange = reporting(chooseSignature);
byId("inputs").oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(reporting(predict), TYPING_PAUSE_MS);
};
reporting(start)();
