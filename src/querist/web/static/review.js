// Reviewing a quiz: the list of its items, and the current one beside its passage.

import { exportDialog, keysDialog, pick } from "./dialogs.js";
import { button, fill, h, notify, shortcuts } from "./dom.js";
import { itemEditor, itemView } from "./item.js";
import { KINDS } from "./kinds.js";
import { outline, VERDICTS } from "./outline.js";
import { passagePanel } from "./passage.js";
import { Quiz } from "./quiz.js";
import { follow, statusPanel } from "./status.js";

export async function review({ id, signal }) {
  const quiz = await new Quiz(id).refresh();
  let currentId = quiz.having("open")[0]?.id;
  let lastIndex = 0;
  let editor = null;
  let shown = null;
  let queue = Promise.resolve();
  const current = () => quiz.items.get(currentId);
  const index = () => quiz.order.indexOf(currentId);

  /** Actions run one at a time, so that quick keys act in order, and each saves an open edit. */
  const inTurn = (action) => (argument) => {
    const turn = queue.then(async () => {
      await editor?.commit();
      if (current()) await action(argument);
      render();
    });
    queue = turn.catch((error) => notify(error.message, { error: true }));
    return queue;
  };

  const select = inTurn((id) => {
    currentId = id;
    card.focus();
  });
  const step = (by) => inTurn(() => (currentId = quiz.order[index() + by] ?? currentId));

  const judge = (verdict) =>
    inTurn(async () => {
      await quiz.change([current()], { verdict });
      const isOpen = (item) => item.verdict === "open";
      const next = quiz.list.slice(index()).find(isOpen) ?? quiz.list.find(isOpen);
      notify(`${VERDICTS[verdict]} item ${index() + 1}`);
      currentId = next?.id ?? quiz.order[index() + 1] ?? currentId;
    });

  const acceptRest = inTurn(() => quiz.change(quiz.having("open"), { verdict: "accepted" }));

  const move = (by) =>
    inTurn(() => quiz.order[index() + by] && quiz.change([current()], { index: index() + by }));

  const undo = inTurn(async () => {
    if (!quiz.canUndo) return;
    const id = await quiz.undo();
    if (quiz.order.includes(id)) currentId = id;
    notify("Undone");
  });

  const edit = inTurn(() => {
    let seen = current();
    const save = (edit) =>
      quiz.change([seen], { edit }).catch((error) => {
        if (error.status !== 409) throw error;
        seen = quiz.items.get(seen.id);
        const now = `“${seen.pair.question}” (${seen.pair.choices?.join(" / ") ?? seen.pair.answer})`;
        throw new Error(
          `Another tab changed this item. It now reads ${now}. Save again to keep yours.`,
        );
      });
    editor = itemEditor(seen.pair, save, () => {
      editor = shown = null;
      render();
      card.focus({ preventScroll: true });
    });
    fill(body, editor.element);
    editor.focus();
  });

  const canReword = () => ["short", "choice"].includes(current().pair.kind);
  const reword = inTurn(async () => {
    if (!canReword()) return;
    const item = current();
    const describe = ({ question, reasons }) => [
      question,
      reasons.length > 0 && h("small", null, `Look twice: it ${reasons[0]}.`),
    ];
    const path = `${quiz.path}/items/${item.id}/wordings`;
    const { question, score } =
      (await pick("Another wording", item.pair.question, path, describe)) ?? {};
    if (question) await quiz.change([item], { edit: { question, score } });
  });

  const swap = inTurn(async (at) => {
    const item = current();
    const old = item.pair.choices?.[at];
    if (old === undefined || old === item.pair.answer) return;
    const path = `${quiz.path}/items/${item.id}/distractors`;
    const other = await pick("Another wrong choice", old, path, String);
    if (other) await quiz.change([item], { edit: { choices: item.pair.choices.with(at, other) } });
    card.focus({ preventScroll: true });
  });

  const take = inTurn(() => (location.hash = `#/take/${id}`));
  const exporting = inTurn(() => exportDialog(quiz));
  const keys = {
    a: judge("accepted"),
    r: judge("rejected"),
    e: edit,
    w: reword,
    j: step(1),
    arrowright: step(1),
    k: step(-1),
    arrowleft: step(-1),
    "Shift+j": move(1),
    "Shift+k": move(-1),
    u: undo,
    "Ctrl+z": undo,
    q: () => passage.ask(),
    t: take,
    x: exporting,
    "?": keysDialog,
  };
  for (let digit = 1; digit <= 9; digit++) keys[digit] = () => swap(digit - 1);
  shortcuts(keys, signal);

  const buttons = {
    reword: button("Reword", reword, { key: "W" }),
    up: button("Move up", move(-1), { style: "quiet" }),
    down: button("Move down", move(1), { style: "quiet" }),
    undo: button("Undo", undo, { key: "U", style: "quiet" }),
    back: button("‹", step(-1), { style: "round" }),
    next: button("›", step(1), { style: "round" }),
    rest: button("Accept the rest", acceptRest),
    take: button("Take the quiz", take),
    export: button("Export", exporting, { style: "primary" }),
  };
  buttons.back.ariaLabel = "Previous item";
  buttons.next.ariaLabel = "Next item";
  const list = outline(select);
  const passage = passagePanel(async (words) => select(await quiz.ask(current(), words)), signal);
  const heading = h("h2");
  const body = h("div.stack", { "aria-live": "polite" });
  const tools = h(
    "div.tools",
    null,
    h(
      "div.actions",
      null,
      button("Accept", keys.a, { key: "A", style: "accept" }),
      button("Reject", keys.r, { key: "R", style: "reject" }),
      button("Edit", edit, { key: "E" }),
      buttons.reword,
    ),
    h("div.actions", null, buttons.up, buttons.down, buttons.undo),
  );
  const head = h("header", null, heading, buttons.back, buttons.next);
  const card = h("section.card.item", { "aria-label": "Item", tabIndex: -1 }, head, body, tools);
  const desk = h("div.desk", null, card, passage.element, list.element);
  const status = statusPanel(quiz);

  function render() {
    if (!quiz.order.includes(currentId)) currentId = quiz.order[lastIndex - 1] ?? quiz.order[0];
    lastIndex = index();
    const item = current();
    status.show();
    desk.hidden = !item;
    buttons.take.disabled = buttons.export.disabled = !item;
    buttons.rest.disabled = !quiz.having("open").length;
    if (!item) return;
    list.show(quiz.list, item);
    passage.show(item);
    fill(
      heading,
      `${index() + 1} of ${quiz.order.length} · ${KINDS[item.pair.kind]}`,
      item.verdict !== "open" && h(`span.badge.${item.verdict}`, null, VERDICTS[item.verdict]),
      item.edited && h("span.badge", null, "Edited"),
    );
    if (!editor && shown !== item) fill(body, itemView((shown = item), swap));
    tools.hidden = Boolean(editor);
    buttons.reword.hidden = !canReword();
    buttons.undo.disabled = !quiz.canUndo;
    buttons.up.disabled = buttons.back.disabled = index() === 0;
    buttons.down.disabled = buttons.next.disabled = index() === quiz.order.length - 1;
  }

  quiz.onchange = render;
  render();
  addEventListener("beforeunload", (event) => editor?.changes() && event.preventDefault(), {
    signal,
  });
  signal.addEventListener("abort", () => editor?.commit());
  follow(quiz, signal, status.showFault);
  const help = button("Keys", keysDialog, { key: "?", style: "quiet.keyboard" });
  const actions = h("div.actions", null, help, buttons.rest, buttons.take, buttons.export);
  return [h("div.titlebar", null, status.heading, actions), status.element, desk];
}
