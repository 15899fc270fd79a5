// A rater's way through a blind study.

import { field, fill, form, group, h, option, submitButton } from "./dom.js";
import { get, post } from "./server.js";

const QUESTIONS = {
  spot: "Which pair did a machine write?",
  prefer: "Which pair is better?",
};

export async function trial({ id }) {
  const page = h("div.narrow.stack");

  async function show(path) {
    const { title, design, done, total, context, pairs } = await get(path);
    const heading = h("h1", { tabIndex: -1 }, title);

    async function judge(data) {
      const answers = [...data].map(([name, value]) => [name, JSON.parse(value)]);
      await post(path, { done, ...Object.fromEntries(answers) }).catch(async (error) => {
        if (error.status !== 409) throw error;
      });
      await show(path);
    }

    if (!pairs) {
      fill(page, heading, h("p.success", null, `You have finished all ${total}. Thank you.`));
    } else {
      const passage = h("div.card", null, h("p.passage", { tabIndex: 0 }, context));
      const questions = design === "rate" ? rating(pairs[0]) : choice(QUESTIONS[design], pairs);
      const answers = form(
        "form.card.stack",
        judge,
        questions,
        h("div", null, submitButton("Next")),
      );
      fill(page, heading, h("p.hint", null, `${done + 1} of ${total}`), passage, answers);
    }
    heading.focus();
  }

  const name = h("input", { name: "rater", required: true, maxLength: 200 });
  const begin = (data) => show(`studies/${id}/trial?${new URLSearchParams(data)}`);
  const hint = "Give the same name later to carry on where you stopped";
  const start = h("div", null, submitButton("Begin"));
  const welcome = form("form.card.stack", begin, field("Your name", name, hint), start);
  return fill(page, h("h1", null, "Take part in a study"), welcome);
}

const shown = ({ question, answer }) => [
  h("span.question", null, question),
  h("span.answer.unjudged", null, h("small", null, "Answer"), answer),
];

const radio = (name, value, label) => option({ name, value, required: true }, label);

function rating(pair) {
  const fluency = ["0: not fluent", "1: has some errors", "2: fluent"];
  return [
    shown(pair),
    group(
      "How fluent is the question?",
      fluency.map((label, i) => radio("fluency", i, label)),
    ),
    group("Is the answer right?", radio("correct", true, "Yes"), radio("correct", false, "No")),
  ];
}

function choice(question, pairs) {
  return group(
    question,
    pairs.map((pair, i) => radio("side", i, h("span.stack", null, shown(pair)))),
  );
}
