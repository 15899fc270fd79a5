// This tab's copy of a quiz: kept level with the server's, with the means to undo its own changes.

import { get, post } from "./server.js";

export class Quiz {
  items = new Map();
  order = [];
  revision = 0;
  onchange = () => {};
  /** Each step is the changes that reverse it, and the versions that its items had before it. */
  #history = [];

  constructor(id) {
    this.id = id;
    this.path = `quizzes/${id}`;
  }

  get list() {
    return this.order.map((id) => this.items.get(id));
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  having(verdict) {
    return this.list.filter((item) => item.verdict === verdict);
  }

  async refresh() {
    const { items, ...state } = await get(`${this.path}?since=${this.revision}`);
    if (state.revision < this.revision) return this; // A later answer overtook this one.
    for (const item of items) this.items.set(item.id, item);
    Object.assign(this, state).onchange();
    return this;
  }

  /** Change items as they were when the person saw them. The server refuses if they are stale. */
  async change(items, fields) {
    const reverse = items.map(({ id, verdict, pair }) => {
      const { question, answer, answer_start, choices, truth, score } = pair;
      const edit = { question, answer, answer_start, choices, truth, score };
      const before = { verdict, edit, index: fields.index !== undefined && this.order.indexOf(id) };
      return { id, ...Object.fromEntries(Object.keys(fields).map((key) => [key, before[key]])) };
    });
    const version = await this.#send(items.map(({ id, version }) => ({ id, version, ...fields })));
    this.#history.push({
      changes: reverse.map((change) => ({ ...change, version })),
      versions: new Map(items.map((item) => [item.id, item.version])),
    });
    await this.refresh();
  }

  /** Add an item about some words of another's passage, and give its id. */
  async ask(beside, words) {
    const { id } = await post(`${this.path}/items/${beside.id}/neighbour`, words);
    await this.refresh();
    const { version } = this.items.get(id);
    this.#history.push({ changes: [{ id, version, remove: true }], versions: new Map() });
    return id;
  }

  /** Reverse this tab's last change, and give the id of its first item. */
  async undo() {
    const step = this.#history.pop();
    const version = await this.#send(step.changes).catch((error) => {
      if (!error.status) this.#history.push(step); // It never arrived, so it may be tried again.
      throw error;
    });
    // The items are as they were before the step, so the steps that led there apply once more.
    for (const change of this.#history.flatMap((earlier) => earlier.changes)) {
      if (change.version === step.versions.get(change.id)) change.version = version;
    }
    await this.refresh();
    return step.changes[0].id;
  }

  async #send(changes) {
    try {
      return (await post(`${this.path}/changes`, changes)).version;
    } catch (error) {
      if (error.status === 409) {
        await this.refresh();
        error.message += " Your change was not made, and the item is shown as it now is.";
      }
      throw error;
    }
  }
}
