// Requests to the server.

/** Fires "write" after each request that may have changed the memory. */
export const requests = new EventTarget();

export class RequestError extends Error {
  constructor(message, status) {
    super(message[0].toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : "."));
    this.status = status;
  }
}

async function request(path, options = {}) {
  const response = await fetch(path, options).catch(() => {
    throw new RequestError("the server cannot be reached", 0);
  });
  const result = await response.json().catch(() => null);
  if (!response.ok) throw new RequestError(result?.detail ?? `the server answered ${response.status}`, response.status);
  if (options.method === "POST") requests.dispatchEvent(new Event("write"));
  return result;
}

export const get = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** A field may be a list of files. Empty fields are left out. */
export function upload(path, fields) {
  const body = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) if (value) body.append(name, value);
  }
  return request(path, { method: "POST", body });
}

export const signIn = (token) =>
  request("session", { method: "POST", headers: { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` } });
