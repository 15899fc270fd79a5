// Shows the view that the address names. A view gives its content, and stops when `signal` aborts.

import { fill, h, notify } from "./dom.js";
import { home } from "./home.js";
import { review } from "./review.js";
import { results, studies } from "./studies.js";
import { take } from "./take.js";
import { trees } from "./trees.js";
import { trial } from "./trial.js";

const VIEWS = { quiz: review, take, studies, study: trial, results, trees };
const SECTIONS = { studies: "studies", study: "studies", results: "studies", trees: "trees" };
const main = document.querySelector("main");
let visit;

async function show() {
  if (location.hash.startsWith("#token=")) return location.reload();
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [, name, id] = location.hash.match(/^#\/([a-z]+)(?:\/(\d+))?$/) ?? [];
  const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : home;
  document.querySelector("dialog")?.close();
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.hash === `#/${SECTIONS[name] ?? ""}` ? "page" : null;
  }
  const content = await view({ id, signal, reload: show }).catch((error) =>
    h(
      "div.narrow",
      null,
      h("h1", null, "This cannot be shown"),
      h("p.problem", null, error.message),
    ),
  );
  if (signal.aborted) return;
  fill(main, content).focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message, { error: true }));
show();
