// Keeps the result in step with the form and the server.

import { byId, setOptions } from "./dom.js";
import { showFields, typed } from "./form.js";
import { render } from "./render.js";
import { DEFAULT_SIGNATURE, Outage, call, openModel } from "./server.js";

const TYPING_PAUSE_MS = 150;
const SLOW_MS = 1000;
const RETRY_MS = 1000;

const hideResult = () => (byId("output").hidden = true);
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

// Screen readers announce every change, so a repeated failure changes nothing.
function say(message) {
  if (byId("error").textContent !== message) byId("error").textContent = message;
}

let current = new AbortController();
let timer;

// Only the newest update may draw, so asking for one abandons the one before.
function update(delay = 0) {
  current.abort();
  current = new AbortController();
  clearTimeout(timer);
  timer = setTimeout(attempt, delay, current.signal);
  byId("output").classList.add("stale");
}

async function attempt(signal) {
  const slow = setTimeout(() => say(byId("error").textContent || "Waiting for the server to answer…"), SLOW_MS);
  try {
    await refresh(signal);
    say("");
  } catch (error) {
    if (signal.aborted) return;
    say(error instanceof Outage ? `${error.message} This page keeps trying.` : error.message);
    if (error instanceof Outage) update(RETRY_MS);
  } finally {
    clearTimeout(slow);
  }
}

// Nothing from the server is remembered, so a restart or a new version needs no special care.
async function refresh(signal) {
  const names = await call("models", signal);
  // A chosen model that has gone stays chosen, so that no other answers in its place.
  setOptions(byId("model"), [...new Set([...names, byId("model").value].filter(Boolean))]);
  const model = await openModel(byId("model").value, signal);

  const others = Object.keys(model.signatures).filter((name) => name.startsWith("with_"));
  setOptions(byId("signature"), [DEFAULT_SIGNATURE, ...others.sort()]);
  byId("signature-choice").hidden = others.length === 0;
  const signature = byId("signature").value;
  const { inputs } = model.signatures[signature];
  showFields(Object.keys(inputs), { intent: inputs.intent && (await model.constant("labels")) });

  const values = typed();
  if (!Object.values(values).every(Boolean)) return hideResult();
  const [exchange, threshold] = await Promise.all([model.predict(signature, values), model.constant("threshold")]);
  showResult(exchange, { inputs: values, threshold });
  model.explain(exchange.body).then((explanation) => {
    if (explanation && !signal.aborted) byId("result").replaceChildren(...render({ ...exchange.row, explanation }, { inputs: values, threshold }));
  });
}

function showResult({ url, body, reply, row }, context) {
  byId("result").replaceChildren(...render(row, context));
  byId("curl").textContent = `curl ${shellQuote(url)} \\\n  -d ${shellQuote(body)}`;
  byId("response").textContent = JSON.stringify(reply, null, 2);
  byId("copy").textContent = "Copy";
  byId("output").classList.remove("stale");
  byId("output").hidden = false;
}

async function copyCommand() {
  try {
    await navigator.clipboard.writeText(byId("curl").textContent);
    byId("copy").textContent = "Copied";
  } catch {
    // Browsers lend the clipboard only to pages on localhost or HTTPS.
    getSelection().selectAllChildren(byId("curl"));
    byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  }
}

byId("model").onchange = byId("signature").onchange = () => {
  hideResult();
  update();
};
byId("inputs").oninput = () => update(TYPING_PAUSE_MS);
byId("inputs").onchange = ({ target }) => target.matches("select") && update();
byId("copy").onclick = copyCommand;
update();
