// Building the page. Text only ever becomes text nodes, and the server's content security policy
// forbids the browser to parse a string as markup.

/** An element. `tag` may carry classes, as in "p.hint". Children that are falsy are left out. */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter(Boolean));
  return element;
}

/** A button, which shows the key that does the same. */
export function button(label, onclick, { key, style } = {}) {
  const hint = key && h("kbd", { "aria-hidden": true }, key);
  return h(style ? `button.${style}` : "button", { type: "button", onclick }, label, hint);
}

export const submitButton = (label) => h("button.primary", { type: "submit" }, label);

export function field(label, control, hint) {
  return h("label.field", null, h("span", null, label), control, hint && h("small", null, hint));
}

/** A radio button or a checkbox, with its label. */
export function option(properties, label, hint) {
  const words = h("span", null, label, hint && h("small", null, hint));
  return h("label.option", null, h("input", { type: "radio", ...properties }), words);
}

export function group(legend, ...children) {
  return h("fieldset", null, h("legend", null, legend), h("div.options", null, ...children));
}

/** A form that is sent once at a time, and shows what `submit` throws above its last child. */
export function form(tag, submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  const element = h(tag, null, ...children.toSpliced(-1, 0, problem));
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(problem);
    try {
      await submit(new FormData(element));
    } catch (error) {
      if (error.name !== "AbortError") fill(problem, error.message);
    } finally {
      element.ariaBusy = null;
    }
  };
  return element;
}

export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() });
  const head = h(
    "header",
    null,
    h("h2", null, title),
    button("Close", () => element.close()),
  );
  document.body.append(fill(element, head, ...children));
  element.showModal();
  return element;
}

/** A passing message. An error stays until it is dismissed or replaced. */
export function notify(message, { error = false } = {}) {
  const notice = h(error ? "div.notice.error" : "div.notice", null, h("span", null, message));
  if (error) notice.append(button("Dismiss", () => notice.remove()));
  else setTimeout(() => notice.remove(), 2500);
  fill(document.querySelector("#notices"), notice);
}

/** Single-key shortcuts, which rest while someone types or a dialog is open. */
export function shortcuts(actions, signal) {
  const listener = (event) => {
    const typing = event.target.matches("textarea, select, input:not([type=radio])");
    if (typing || event.altKey || document.querySelector("dialog[open]")) return;
    const modifier = event.ctrlKey || event.metaKey ? "Ctrl+" : event.shiftKey ? "Shift+" : "";
    const key = event.key.toLowerCase();
    // Some keyboards need Shift for digits and signs.
    const action = actions[/^[\d?]$/.test(key) && modifier !== "Ctrl+" ? key : modifier + key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** Call `take` with the files that are dropped anywhere on the page. */
export function onDrop(take, signal) {
  const listener = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"])
    addEventListener(type, listener, { signal });
}

export const count = (number, noun) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
