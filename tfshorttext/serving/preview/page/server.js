// Talks to the server through TF Serving's REST API, and puts its failures into words.

export const DEFAULT_SIGNATURE = "serving_default";
const TIMEOUT_SECONDS = 15;

// A failure that may pass, so that the same request is worth sending again.
export class Outage extends Error {}

export async function call(url, signal, body) {
  let response, text;
  try {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_SECONDS * 1000)]);
    response = await fetch(url, { method: body ? "POST" : "GET", body, signal: limited });
    text = await response.text();
  } catch (error) {
    throw new Outage(
      error.name === "TimeoutError"
        ? `The server at ${location.host} gave no answer in ${TIMEOUT_SECONDS} seconds.`
        : `The server at ${location.host} cannot be reached. Check that “tfshorttext serve” is running.`,
    );
  }
  signal.throwIfAborted();
  if (response.ok) return JSON.parse(text);
  if (response.status === 404) throw new Outage("The server does not have this model now.");
  if (response.status > 500) throw new Outage(`The server is unavailable (status ${response.status}).`);
  throw new Error(`The server could not answer this request (status ${response.status}). ${reason(text)}`);
}

// A proxy's refusal is not JSON.
function reason(text) {
  try {
    return JSON.parse(text).error ?? "";
  } catch {
    return "";
  }
}

// One model, for requests that all end when `signal` aborts.
export async function openModel(name, signal) {
  const address = new URL(`v1/models/${encodeURIComponent(name)}`, location).href;
  const signatures = (await call(`${address}/metadata`, signal)).metadata.signature_def.signature_def;

  async function predict(signature, inputs) {
    const url = `${address}:predict`;
    const body = JSON.stringify({ signature_name: signature === DEFAULT_SIGNATURE ? undefined : signature, instances: [inputs] });
    const reply = await call(url, signal, body);
    return { url, body, reply, row: reply.predictions[0] };
  }

  // What a signature such as `threshold` or `labels` always returns, or undefined without it.
  async function constant(signature) {
    if (!(signature in signatures)) return undefined;
    const blanks = Object.keys(signatures[signature].inputs).map((input) => [input, ""]);
    return (await predict(signature, Object.fromEntries(blanks))).row;
  }

  // This one is the preview server's own. It is an extra, so a failure only leaves it out.
  const explain = (body) => call(`explanations/${encodeURIComponent(name)}`, signal, body).catch(() => null);

  return { signatures, predict, constant, explain };
}
