// Starting a quiz, and finding the earlier ones.

import { button, count, field, fill, form, group, h, onDrop, option, submitButton } from "./dom.js";
import { KINDS } from "./kinds.js";
import { get, post, remove } from "./server.js";

export async function home({ signal }) {
  const [accepted, quizzes] = await Promise.all([get("uploads"), get("quizzes")]);
  return h(
    "div.columns",
    null,
    h(
      "section",
      null,
      h("h1", null, "Make a quiz"),
      h("p.lead", null, "Querist writes questions from your material. You choose which to keep."),
      newQuiz(accepted, signal),
    ),
    h("section", null, h("h2", null, "Your quizzes"), saved(quizzes), pairFile(accepted)),
  );
}

async function upload(what, data, { limit }, signal) {
  if ([...data.values()].reduce((sum, part) => sum + (part.size ?? 0), 0) > limit) {
    throw new Error(`That is over the limit of ${limit / 1e6} MB. Split it into parts.`);
  }
  location.hash = `#/quiz/${(await post(`uploads/${what}`, data, signal)).id}`;
}

function filePicker(label, extensions, multiple, take) {
  const input = h("input", { type: "file", hidden: true, accept: extensions.join(), multiple });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    return take(files);
  };
  return [button(label, () => input.click()), input];
}

function newQuiz(accepted, signal) {
  let files = [];
  let sending;
  const chosen = h("ul.files", { "aria-label": "Chosen files" });
  const text = h("textarea", { rows: 5 });

  function setFiles(next) {
    files = next;
    const drop = (file) => () => setFiles(files.filter((other) => other !== file));
    const rows = files.map((file) => [h("span", null, file.name), button("Remove", drop(file))]);
    fill(
      chosen,
      rows.map((row) => h("li", null, row)),
    );
  }

  function send(data) {
    for (const file of files) data.append("files", file);
    if (text.value.trim()) data.append("files", new File([text.value], "Pasted text"));
    if (!data.has("files")) throw new Error("Add a file or paste some text first.");
    if (!data.has("kinds")) throw new Error("Choose at least one kind of item.");
    sending = new AbortController();
    return upload("documents", data, accepted, AbortSignal.any([signal, sending.signal]));
  }

  const add = (more) => setFiles([...files, ...more]);
  onDrop(add, signal);
  const kinds = Object.entries(KINDS).map(([value, label]) =>
    option({ type: "checkbox", name: "kinds", value, checked: value === "short" }, label),
  );
  const howMany = h("input", { type: "number", name: "n", min: 1, value: 10 });
  const dropzone = h(
    "div.dropzone",
    null,
    h("strong", null, "Drop files here"),
    h("small", null, "PDF, Word, PowerPoint, EPUB, web pages, text or subtitles, in English"),
    filePicker("Choose files", accepted.documents, true, add),
  );
  return form(
    "form.card.stack",
    send,
    h("div.halves", null, dropzone, field("Or paste text", text)),
    chosen,
    h(
      "div.halves",
      null,
      field("How many items", howMany, "Leave empty for all that pass the checks"),
      field(
        "Pages or slides",
        h("input", { name: "pages" }),
        "Such as 3-7,12. Leave empty for all",
      ),
    ),
    group("Kinds of item", kinds),
    h(
      "div.actions",
      null,
      submitButton("Make questions"),
      h(
        "span.while-busy",
        null,
        "Reading… ",
        button("Cancel", () => sending.abort()),
      ),
    ),
  );
}

function saved(quizzes) {
  if (!quizzes.length) return h("p.hint", null, "None yet. Each is saved here as you work.");
  const row = ({ id, title, items, accepted, created }) => {
    const day = new Date(created).toLocaleDateString(undefined, { dateStyle: "medium" });
    const facts = h("small", null, `${accepted} of ${count(items, "item")} accepted · ${day}`);
    const link = h("a", { href: `#/quiz/${id}` }, title);
    return h("li", null, h("div", null, link, facts), deleteButton(title, `quizzes/${id}`));
  };
  return h("ul.saved", null, quizzes.map(row));
}

/** Deletes something on the server, and the list item that the button stands in. */
export function deleteButton(title, path) {
  const element = button("Delete", async () => {
    if (!confirm(`Delete “${title}”? This cannot be undone.`)) return;
    await remove(path);
    element.closest("li").remove();
  });
  element.ariaLabel = `Delete ${title}`;
  return element;
}

function pairFile(accepted) {
  const open = ([file]) => {
    const data = new FormData();
    data.append("file", file);
    return upload("pairs", data, accepted);
  };
  return h(
    "div.stack.aside",
    null,
    h("p.hint", null, "Have questions already? Review a JSON Lines, CSV, Excel or SQuAD file."),
    h("div", null, filePicker("Open a pair file", accepted.pairs, false, open)),
  );
}
