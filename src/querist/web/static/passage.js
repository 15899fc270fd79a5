// A passage with its answer marked, in which other words can be chosen to ask about.
// The server counts code points and JavaScript counts UTF-16 units, so offsets are converted here.

import { field, fill, form, h } from "./dom.js";

const WORD = /[\p{L}\p{N}\p{M}]/u;

export function marked({ context, answer, answer_start }) {
  const start = [...context].slice(0, answer_start).join("").length;
  return [context.slice(0, start), h("mark", null, answer), context.slice(start + answer.length)];
}

/** The whole words that are selected within an element, if any are. */
function selectedWords(element) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.containsNode(element, true)) return null;
  const offset = (node, within) => {
    const before = new Range();
    before.selectNodeContents(element);
    if (before.comparePoint(node, within) <= 0) before.setEnd(node, within);
    return [...before.toString()].length;
  };
  const range = selection.getRangeAt(0);
  const letters = [...element.textContent];
  const joined = (at) => WORD.test(letters[at - 1] ?? "") && WORD.test(letters[at] ?? "");
  let start = offset(range.startContainer, range.startOffset);
  let end = offset(range.endContainer, range.endOffset);
  while (start < end && /\s/.test(letters[start])) start++;
  while (start < end && /[\s,;:]/.test(letters[end - 1])) end--;
  if (start === end) return null;
  while (joined(start)) start--;
  while (joined(end)) end++;
  return { answer: letters.slice(start, end).join(""), start };
}

/** `ask` gets `{answer, start}`. Words that were typed have no start, and the server finds them. */
export function passagePanel(ask, signal) {
  const place = h("h2.place");
  const text = h("p.passage", { tabIndex: 0 });
  const input = h("input", { required: true, placeholder: "Select or type them" });
  let selected, shown;

  function clear() {
    selected = null;
    input.value = "";
    input.blur();
  }

  async function send() {
    await ask(selected ?? { answer: input.value });
    clear();
  }

  function noteSelection() {
    const words = selectedWords(text);
    if (!words) return;
    selected = words;
    input.value = words.answer.replace(/\s+/g, " ");
  }

  input.oninput = () => (selected = null);
  input.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
  document.addEventListener("selectionchange", noteSelection, { signal });
  const go = h("button", { type: "submit" }, "Ask", h("kbd", { "aria-hidden": true }, "Q"));
  const row = h("div.inline", null, field("Ask about other words", input), go);
  const asking = form("form.asking", send, row);

  return {
    element: h("section.card.source", { "aria-label": "Passage" }, place, text, asking),
    ask: () => (input.value ? asking.requestSubmit() : input.focus()),
    show(item) {
      if (item === shown) return;
      if (item.id !== shown?.id) {
        clear();
        fill(asking.querySelector(".problem"));
      }
      shown = item;
      fill(place, item.place || "Passage");
      const mark = fill(text, marked(item.pair)).querySelector("mark");
      requestAnimationFrame(() => (text.scrollTop = mark.offsetTop - text.clientHeight / 2));
    },
  };
}
