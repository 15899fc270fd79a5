// Requests to the server. Every failure becomes an Error whose message a person can act on.

import { h } from "./dom.js";

const given = location.hash.match(/^#token=(.+)/);
if (given) {
  localStorage.token = given[1];
  history.replaceState(null, "", "#/");
}

async function request(method, path, body, signal) {
  const headers = localStorage.token ? { Authorization: `Bearer ${localStorage.token}` } : {};
  if (!(body instanceof FormData)) body = JSON.stringify(body);
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("Querist is not answering, so that was not done. Is “querist serve” running?");
  });
  if (response.ok) return response;
  const fallback = { detail: "Querist met an error. Its terminal has the details." };
  const { detail } = await response.json().catch(() => fallback);
  throw Object.assign(new Error(detail), { status: response.status });
}

export const get = async (path) => (await request("GET", path)).json();
export const post = async (path, body, signal) =>
  (await request("POST", path, body, signal)).json();
export const remove = (path) => request("DELETE", path);

export async function download(path, name) {
  const href = URL.createObjectURL(await (await request("GET", path)).blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
