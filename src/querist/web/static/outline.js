// The list of a quiz's items. Only rows that changed are rebuilt, as there may be thousands.

import { h } from "./dom.js";

export const VERDICTS = { open: "To review", accepted: "Accepted", rejected: "Rejected" };

export function outline(select) {
  const list = h("ol");
  const element = h("nav.outline", { "aria-label": "Items" }, list);
  const rows = new WeakMap();
  let currentId;

  function row(item) {
    const verdict = h("i", { role: "img", "aria-label": VERDICTS[item.verdict] });
    const label = h("span", null, item.pair.question);
    const link = h("button", { tabIndex: -1, onclick: () => select(item.id) }, label, verdict);
    return h(`li.${item.verdict}`, null, link);
  }

  function show(items, current) {
    const wanted = items.map((item) => rows.get(item) ?? rows.set(item, row(item)).get(item));
    const kept = new Set(wanted);
    for (const old of [...list.children]) if (!kept.has(old)) old.remove();
    let next = list.firstChild;
    for (const each of wanted) {
      if (each === next) next = next.nextSibling;
      else list.insertBefore(each, next);
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const here = rows.get(current);
    here.ariaCurrent = "true";
    if (currentId !== current.id) {
      requestAnimationFrame(() => (element.scrollTop = here.offsetTop - element.clientHeight / 2));
    }
    currentId = current.id;
  }

  return { element, show };
}
