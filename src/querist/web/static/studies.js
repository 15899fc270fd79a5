// Setting up blind studies, and reading their results.

import { button, count, field, fill, form, group, h, option, submitButton } from "./dom.js";
import { deleteButton } from "./home.js";
import { download, get, post } from "./server.js";

const DESIGNS = {
  rate: ["Rate pairs", "Is the question fluent, and is its answer right?"],
  spot: ["Spot the machine", "A person’s pair beside a machine’s, on the same passage"],
  prefer: ["Choose between two systems", "A pair from each, on the same passage"],
};

export async function studies() {
  const [accepted, listing] = await Promise.all([get("uploads"), get("studies")]);
  return h(
    "div.columns",
    null,
    h(
      "section",
      null,
      h("h1", null, "Run a blind study"),
      h("p.lead", null, "Raters judge pairs in random order, and never learn who wrote them."),
      newStudy(accepted.pairs.join()),
    ),
    h(
      "section",
      null,
      h("h2", null, "Your studies"),
      listing.length ? h("ul.saved", null, listing.map(row)) : h("p.hint", null, "None yet."),
    ),
  );
}

function newStudy(accept) {
  const picker = (label, multiple, hint) =>
    field(
      label,
      h("input", { type: "file", name: "files", required: true, accept, multiple }),
      hint,
    );
  const pickers = {
    rate: () => picker("Pair files", true, "One for each system"),
    spot: () => [picker("People’s pairs", false), picker("Machines’ pairs", true, "One file each")],
    prefer: () => [picker("First system’s pairs", false), picker("Second system’s pairs", false)],
  };
  const files = h("div.stack", null, pickers.rate());
  const designs = Object.entries(DESIGNS).map(([value, words]) => {
    const onchange = () => fill(files, pickers[value]());
    return option({ name: "design", value, checked: value === "rate", onchange }, ...words);
  });
  const start = async (data) => {
    location.hash = `#/study/${(await post("uploads/study", data)).id}`;
  };
  const design = group("Task", designs);
  design.lastChild.classList.add("single");
  return form(
    "form.card.stack",
    start,
    design,
    files,
    h(
      "div.halves",
      null,
      field("Title", h("input", { name: "title", required: true }), "Raters see it"),
      field(
        "Trials",
        h("input", { type: "number", name: "size", required: true, min: 1, value: 50 }),
      ),
    ),
    h("div.actions", null, submitButton("Start the study")),
  );
}

function row({ id, title, design, closed, raters, judgements }) {
  async function close() {
    if (!confirm(`Close “${title}” and show its results? Nobody can rate it after that.`)) return;
    await post(`studies/${id}/close`);
    location.hash = `#/results/${id}`;
  }
  const facts = [DESIGNS[design][0], count(raters, "rater"), count(judgements, "judgement")];
  const link = h("a", { href: `#/${closed ? "results" : "study"}/${id}` }, title);
  const about = h("div", null, link, h("small", null, facts.join(" · ")));
  return h(
    "li",
    null,
    about,
    !closed && button("Close", close),
    deleteButton(title, `studies/${id}`),
  );
}

export async function results({ id }) {
  const { title, shares } = await get(`studies/${id}/results`);
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const cells = (tag, texts) =>
    h(
      "tr",
      null,
      texts.map((text) => h(tag, null, `${text}`)),
    );
  const line = ({ system, measure, value, low, high, trials, judgements }) =>
    cells("td", [
      system,
      measure,
      percent(value),
      `${percent(low)} to ${percent(high)}`,
      trials,
      judgements,
    ]);
  const head = cells("th", ["System", "Measure", "Share", "95% interval", "Trials", "Judgements"]);
  const table = h("table", null, h("thead", null, head), h("tbody", null, shares.map(line)));
  const save = () => download(`studies/${id}/judgements`, `${title} judgements.jsonl`);
  return h(
    "div.narrow.stack",
    null,
    h("h1", null, title),
    shares.length
      ? h("div.card.scrolls", { tabIndex: 0 }, table)
      : h("p", null, "Nobody rated it."),
    h(
      "p.hint",
      null,
      "The intervals are Wilson’s. Each trial counts once, as the mean of its raters.",
    ),
    h("div", null, button("Download the judgements", save)),
  );
}
