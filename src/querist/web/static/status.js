// A quiz's title, tally and progress, and keeping them up to date.

import { button, count, fill, h } from "./dom.js";
import { post } from "./server.js";

/** Look for news: often while items are being made, and otherwise now and then for other tabs'. */
export function follow(quiz, signal, showFault) {
  let timer;
  async function look() {
    if (!document.hidden) await quiz.refresh().then(() => showFault(null), showFault);
    plan();
  }
  function plan() {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(look, quiz.progress ? 400 : 4000);
  }
  document.addEventListener("visibilitychange", look, { signal });
  signal.addEventListener("abort", plan);
  plan();
}

export function statusPanel(quiz) {
  const title = h("input.title", { "aria-label": "Title", maxLength: 200 });
  let seenTitle;
  title.addEventListener("keydown", ({ key }) => key === "Enter" && title.blur());
  title.onchange = async () => {
    try {
      if (title.value.trim())
        await post(`${quiz.path}/title`, { old: seenTitle, new: title.value });
    } finally {
      await quiz.refresh();
    }
  };
  const tally = h("p.tally");
  const bar = h("progress", { "aria-label": "Passages read" });
  const doing = h("span");
  const cancel = button("Cancel", async () => {
    await post(`${quiz.path}/cancel`);
    await quiz.refresh();
  });
  const progress = h("div.card.progress", null, doing, bar, cancel);
  const notes = h("p.warning", { role: "status" });
  const fault = h("p.problem", { role: "alert" });

  function show() {
    if (document.activeElement !== title) title.value = seenTitle = quiz.title;
    const [accepted, rejected, open] = ["accepted", "rejected", "open"].map(
      (verdict) => quiz.having(verdict).length,
    );
    const left = open ? `${open} to review` : "all reviewed";
    fill(tally, quiz.order.length > 0 && `${accepted} accepted · ${rejected} rejected · ${left}`);
    if (notes.textContent !== quiz.notes.join("\n")) fill(notes, quiz.notes.join("\n"));
    progress.hidden = !quiz.progress;
    if (!quiz.progress) return;
    const { passages, expected, made } = quiz.progress;
    fill(doing, made ? `Written and checked ${count(made, "question")}…` : "Writing questions…");
    if (passages) bar.value = passages / expected;
  }

  function showFault(error) {
    const away = "Querist has stopped. Your work is saved: run “querist serve” again to carry on.";
    fill(fault, error && (error.status ? error.message : away));
  }

  return {
    heading: h("div", null, h("h1", null, title), tally),
    element: h("div.status", null, fault, notes, progress),
    show,
    showFault,
  };
}
