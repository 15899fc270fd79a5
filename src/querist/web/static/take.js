// The quiz as a student meets it: the accepted items or, before any is, all but the rejected.

import { button, count, field, fill, form, h, option, submitButton } from "./dom.js";
import { marked } from "./passage.js";
import { Quiz } from "./quiz.js";
import { post } from "./server.js";

export async function take({ id, reload }) {
  const quiz = await new Quiz(id).refresh();
  const accepted = quiz.having("accepted");
  const items = accepted.length ? accepted : quiz.having("open");
  const sheets = items.map(asked);
  const score = h("p.score", { tabIndex: -1 });
  const back = () => h("a", { href: `#/quiz/${id}` }, "Back to the review");
  const actions = h("div.actions", null, submitButton("Hand in"), back());

  async function handIn(data) {
    const answers = Object.fromEntries(items.map((item) => [item.id, data.get(item.id) ?? ""]));
    const marks = await post(`${quiz.path}/marks`, answers);
    items.forEach((item, i) => {
      sheets[i].disabled = true;
      sheets[i].after(feedback(item, marks[item.id]));
    });
    const total = (mark) => Object.values(marks).filter((each) => each === mark).length;
    const unmarked = total(null) ? `, and ${total(null)} to mark yourself` : "";
    fill(score, `${total(true)} of ${items.length} right${unmarked}`).focus();
    fill(actions, button("Try again", reload), back());
  }

  const which = count(items.length, accepted.length ? "accepted item" : "unreviewed item");
  const cards = sheets.map((sheet) => h("div.card.stack", null, sheet));
  const paper = form("form.stack", handIn, cards, actions);
  // Enter in an answer box would hand in a half-done quiz.
  paper.onkeydown = (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  };
  const lead = h("p.lead", null, `${which}, as a student would see them.`);
  return h(
    "div.narrow",
    null,
    h("h1", null, quiz.title),
    lead,
    score,
    items.length ? paper : back(),
  );
}

function asked({ id, pair }, index) {
  const choices = pair.kind === "truefalse" ? ["True", "False"] : pair.choices;
  const controls =
    choices?.map((value) => option({ name: id, value }, value)) ??
    field("Your answer", h("input", { name: id, autocomplete: "off" }));
  const legend = h("legend.question", null, `${index + 1}. ${pair.question}`);
  return h("fieldset", null, legend, h("div.options.single", null, controls));
}

function feedback({ pair, place }, mark) {
  const answer = pair.kind === "truefalse" ? (pair.truth ? "True" : "False") : pair.answer;
  const [style, words] = {
    true: ["success", "Right."],
    false: ["problem", `Not quite. The answer is: ${answer}`],
    null: ["warning", `Compare yours with: ${answer}`],
  }[mark];
  const summary = h("summary", null, place ? `Read the passage (${place})` : "Read the passage");
  const source = h("details", null, summary, h("p.passage", null, marked(pair)));
  return h("div.stack", null, h(`p.${style}`, null, words), source);
}
