// Correcting a treebank's pending trees: brackets on one side, their drawing on the other.

import { button, field, fill, form, h, notify, submitButton } from "./dom.js";
import { get, post } from "./server.js";

export async function trees() {
  const page = h("div.stack");
  const corrector = h("input", { required: true, value: localStorage.corrector ?? "" });
  corrector.onchange = () => (localStorage.corrector = corrector.value);

  async function show(index) {
    const pending = await get("trees");
    if (!pending.length) {
      const more = "querist treebank next FOLDER";
      return fill(page, advice("No tree is waiting. To start the next round, run:", more));
    }
    index %= pending.length;
    const entry = pending[index];
    const about = h("p.tally", null, `Round ${entry.round} · ${pending.length} to correct`);
    const heading = h("div", null, h("h1", null, entry.text), about);
    const editor = treeEditor(entry, corrector, (by) => show(index + by));
    fill(page, h("div.titlebar", null, heading, field("Corrected by", corrector)), editor);
    page.querySelector("textarea").focus();
    return page;
  }

  return show(0).catch((error) => {
    if (error.status !== 404) throw error;
    const how = "To correct the trees of a treebank here, start the server with its folder:";
    return advice(how, "querist serve --treebank FOLDER");
  });
}

function advice(words, command) {
  const card = h("div.card.stack", null, h("p", null, words), h("code", null, command));
  return h("div.narrow.stack", null, h("h1", null, "Correct trees"), card);
}

function treeEditor({ id, text, brackets }, corrector, goOn) {
  // A half-made correction outlives a reload, a skip and a stopped server.
  const draft = `draft ${text}`;
  const value = localStorage[draft] ?? brackets;
  const box = h("textarea.brackets", { value, spellcheck: false, rows: 15, wrap: "off" });
  const picture = h("img", { alt: "The tree that the brackets describe", hidden: true });
  // A wide tree shrinks only while its words can be read, and then scrolls.
  picture.onload = () => (picture.style.minWidth = `${0.7 * picture.naturalWidth}px`);
  const findings = h("div.stack", { role: "status" });
  let timer;

  async function validate() {
    const sent = box.value;
    const { errors, flags, drawing } = await post(`trees/${id}/validation`, { brackets: sent });
    if (sent !== box.value) return;
    if (drawing) picture.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
    picture.hidden = !picture.src;
    picture.classList.toggle("stale", !drawing);
    box.ariaInvalid = errors.length > 0;
    fill(
      findings,
      errors.map((error) => h("p.problem", null, `Cannot accept: ${error}.`)),
      flags.map((flag) => h("p.warning", null, `Look again: ${flag}.`)),
      !errors.length && !flags.length && h("p.success", null, "The brackets are well formed."),
    );
  }

  async function decide(brackets) {
    if (!corrector.reportValidity()) return;
    await post(`trees/${id}/decision`, { brackets, corrector: corrector.value });
    delete localStorage[draft];
    notify(brackets === null ? "Left out" : "Accepted");
    await goOn(0);
  }

  const accept = submitButton(["Accept", h("kbd", { "aria-hidden": true }, "Ctrl+Enter")]);
  const others = [button("Skip", () => goOn(1)), button("Leave it out", () => decide(null))];
  const editor = form(
    "form.card.stack",
    () => decide(box.value),
    field("Brackets", box),
    findings,
    h("div.actions", null, accept, others),
  );
  box.oninput = () => {
    localStorage[draft] = box.value;
    clearTimeout(timer);
    timer = setTimeout(validate, 150);
  };
  box.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) editor.requestSubmit();
  };
  validate();
  return h("div.bench", null, editor, h("div.card.scrolls.drawing", { tabIndex: 0 }, picture));
}
