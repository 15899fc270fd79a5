// The review page's dialogs.

import { button, count, dialog, field, fill, form, h, submitButton } from "./dom.js";
import { KINDS } from "./kinds.js";
import { download, get, post } from "./server.js";

/** Offer what the models suggest. Gives the one that is picked, or undefined. */
export async function pick(title, now, path, describe) {
  const list = h("div.suggestions", { role: "status" }, h("p.hint", null, "Looking…"));
  const box = dialog(title, h("p.hint", null, `Now: ${now}`), list);
  const closed = new Promise((resolve) => box.addEventListener("close", resolve));
  let picked;
  const offer = (each, index) => {
    const choose = () => {
      picked = each;
      box.close();
    };
    return button(h("span", null, describe(each)), choose, { key: `${index + 1}` });
  };
  const none = h("p", null, "Querist has no other to offer. Use Edit to write your own.");
  post(path).then(
    (found) => fill(list, found.length ? found.map(offer) : none).firstChild.focus(),
    (error) => fill(list, h("p.problem", null, error.message)),
  );
  box.onkeydown = (event) => {
    event.stopPropagation();
    list.querySelectorAll("button")[event.key - 1]?.click();
  };
  await closed;
  return picked;
}

export async function exportDialog(quiz) {
  const formats = await get("formats");
  const accepted = quiz.having("accepted");
  const choices = (label, dataset) => {
    const some = formats.filter((format) => format.dataset === dataset);
    const entry = ({ name, description }) => h("option", { value: name }, description);
    return h("optgroup", { label }, some.map(entry));
  };
  const select = h("select", null, choices("For teaching", false), choices("As data", true));
  const warning = h("p.warning");
  const chosen = () => formats.find((format) => format.name === select.value);
  select.onchange = () => {
    const lost = accepted.filter((item) => !chosen().kinds.includes(item.pair.kind));
    const kind = KINDS[lost[0]?.pair.kind];
    fill(
      warning,
      kind && `This format cannot hold “${kind}”: ${count(lost.length, "item")} left out.`,
    );
  };
  select.value = "docx";

  const save = () =>
    download(`${quiz.path}/export?format=${select.value}`, quiz.title + chosen().extension);
  const verdicts = () => download(`${quiz.path}/verdicts`, `${quiz.title} verdicts.jsonl`);
  const open = quiz.having("open").length;
  const left = open ? ` Left out: ${open} still to review.` : "";
  dialog(
    "Export",
    form(
      "form.stack",
      save,
      h("p", null, `The file will hold ${count(accepted.length, "accepted item")}.${left}`),
      field("Format", select),
      warning,
      h("div.actions", null, submitButton("Download")),
    ),
    form(
      "form.stack.aside",
      verdicts,
      h("p.hint", null, "What you accepted, rejected and edited can serve as training data."),
      h("div", null, h("button", { type: "submit" }, "Download verdicts")),
    ),
  );
  select.focus();
}

const KEYS = [
  ["J or →", "Next item"],
  ["K or ←", "Previous item"],
  ["A", "Accept, and go on"],
  ["R", "Reject, and go on"],
  ["E", "Edit; Enter saves"],
  ["W", "Another wording"],
  ["1 to 4", "Swap that wrong choice"],
  ["Q", "Ask about the selected words, or type some"],
  ["Shift+K, Shift+J", "Move the item up, or down"],
  ["U or Ctrl+Z", "Undo"],
  ["T", "Take the quiz"],
  ["X", "Export"],
];

export function keysDialog() {
  const rows = KEYS.map(([keys, action]) => [h("dt", null, keys), h("dd", null, action)]);
  dialog("Keyboard", h("dl.keys", null, rows));
}
