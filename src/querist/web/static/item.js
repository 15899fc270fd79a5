// An item as the teacher reads it, and as the teacher edits it.

import { button, field, form, group, h, option, submitButton } from "./dom.js";

const letter = (index) => String.fromCharCode(65 + index);

export function itemView({ pair, reasons }, swap) {
  const choice = (text, index) => {
    const right = text === pair.answer;
    const action = right
      ? h("small", null, "Right answer")
      : button("Swap", () => swap(index), { key: `${index + 1}`, style: "quiet" });
    if (!right) action.ariaLabel = `Swap ${text}`;
    return h(
      right ? "li.right" : "li",
      null,
      h("b", null, letter(index)),
      h("span", null, text),
      action,
    );
  };
  const answer =
    pair.kind === "truefalse"
      ? [pair.truth ? "True" : "False", h("small", null, `The passage says: ${pair.answer}`)]
      : pair.answer;
  return [
    h("p.question", null, pair.question),
    pair.choices
      ? h("ol.choices", null, pair.choices.map(choice))
      : h("p.answer", null, h("small", null, "Answer"), answer),
    reasons.length > 0 && h("p.warning", null, `Look twice. This item ${reasons.join(", and ")}.`),
  ];
}

/** `save` gets the fields that differ from `pair`. `commit` saves, or throws if that is refused. */
export function itemEditor(pair, save, close) {
  const box = (value, rows = 1) => h("textarea", { value, rows, required: true });
  const question = box(pair.question, 3);
  const answer = box(pair.answer);
  const choices = pair.choices?.map((text) => (text === pair.answer ? answer : box(text)));
  const truths = [true, false].map((truth) =>
    option({ name: "truth", checked: pair.truth === truth }, truth ? "True" : "False"),
  );
  const read = () => ({
    question: question.value.trim(),
    answer: answer.value.trim(),
    choices: choices?.map((input) => input.value.trim()),
    truth: pair.kind === "truefalse" ? truths[0].control.checked : undefined,
  });
  const initial = read();

  function changes() {
    const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(initial[name]);
    const edit = Object.fromEntries(Object.entries(read()).filter(differs));
    if ("answer" in edit) edit.answer_start = null;
    return Object.keys(edit).length ? edit : null;
  }

  let saving;
  async function commit() {
    // Enter and then a quick click would otherwise save twice, and clash with itself.
    if (changes()) await (saving ??= save(changes()).finally(() => (saving = null)));
    close();
  }

  const answerField = (label) => field(label, answer, "Words from the passage");
  const choiceField = (input, i) =>
    input === answer
      ? answerField(`${letter(i)}: the answer`)
      : field(`${letter(i)}: wrong`, input);
  const element = form(
    "form.stack",
    commit,
    field(pair.kind === "truefalse" ? "Statement" : "Question", question),
    choices
      ? h("div.halves", null, choices.map(choiceField))
      : answerField(pair.kind === "truefalse" ? "Evidence" : "Answer"),
    pair.kind === "truefalse" && group("The statement is", truths),
    h("div.actions", null, submitButton("Save"), button("Cancel", close, { key: "Esc" })),
  );
  element.onkeydown = (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Escape") close();
    if (event.key === "Enter" && !event.shiftKey && event.target.matches("textarea")) {
      event.preventDefault();
      element.requestSubmit();
    }
  };
  return { element, commit, changes, focus: () => question.focus() };
}
