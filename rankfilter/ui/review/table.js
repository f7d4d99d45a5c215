// The review table. Rows are kept by candidate id and updated in place, so that a rerun never takes a
// half-typed note away. Text is only ever set as text.

const SETTLE_MS = 1200;

class Table {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.rows = new Map();
    this.cells = new Cells(this);
    for (const button of root.querySelectorAll("[data-step]")) {
      button.onclick = (event) => event.detail < 2 && this.step(button.dataset.step);
    }
    this.find("tbody").onpointermove = this.find("tbody").onpointerdown = () => (this.pointedAt = Date.now());
    this.find(".refresh").onclick = () => this.trigger("refresh", true);
    for (const button of root.querySelectorAll("[data-sort]")) {
      button.onclick = () => this.trigger("sort", button.dataset.sort);
    }
    this.selected = new Set();
    this.find(".page").onchange = ({ target }) => this.select([...this.rows.keys()], target.checked);
    this.find(".everything").onclick = () => {
      this.select([...this.rows.keys()], true);
      this.everything = true;
      this.paint();
    };
    for (const button of root.querySelectorAll("[data-many]")) {
      button.onclick = () => this.trigger("many", { label: button.dataset.many, ids: this.everything ? "all" : [...this.selected] });
    }
    window.addEventListener("pagehide", () => this.saveTypedNotes());
    document.addEventListener("visibilitychange", () => this.saveTypedNotes());
  }

  update(component) {
    this.saveTypedNotes((id) => !component.data.rows.some((row) => row.id === id));
    this.data = component.data;
    const listing = String([...this.data.view.slice(0, -1), this.data.batch]);
    if (listing !== this.listing) Object.assign(this, { listing, selected: new Set(), everything: false });
    this.trigger = component.setTriggerValue;
    this.outbox = Outbox.connect(component);
    this.history = new History(this.outbox, this.data.history);
    if (this.cells.setColumns(this.data.columns)) {
      this.saveTypedNotes();
      this.rows = new Map();
      this.find("tbody").replaceChildren();
    }
    this.arrange();
    this.paint();
  }

  select(ids, on) {
    for (const id of ids) this.selected[on ? "add" : "delete"](id);
    this.everything = false;
    this.paint();
  }

  arrange() {
    const body = this.find("tbody");
    const rows = new Map();
    for (const row of this.data.rows) {
      rows.set(row.id, Object.assign(this.rows.get(row.id) ?? this.build(row.id), { row }));
    }
    clearTimeout(this.later);
    if (String([...rows.keys()]) !== String([...this.rows.keys()])) {
      // A run that ends must not move the rows under a pointer that is about to click.
      if (this.data.running !== this.running && Date.now() - this.pointedAt < SETTLE_MS) {
        this.later = setTimeout(() => (this.arrange(), this.paint()), SETTLE_MS / 4);
        return;
      }
      this.saveTypedNotes();
      body.replaceChildren(...[...rows.values()].map(({ element }) => element));
    }
    Object.assign(this, { rows, running: this.data.running });
    if (String(this.data.view) !== this.view) this.find(".scroller").scrollTop = 0;
    this.view = String(this.data.view);
  }

  build(id) {
    const element = this.find("template").content.firstElementChild.cloneNode(true);
    const entry = { element, note: element.querySelector(".note"), typing: false };
    element.dataset.id = id;
    element.querySelector(".open").onclick = () => this.trigger("open", id);
    element.querySelector(".block").onclick = () => this.trigger("block", entry.row.domain);
    element.querySelector(".select").onchange = ({ target }) => this.select([id], target.checked);
    for (const button of element.querySelectorAll("[data-label]")) {
      button.onclick = (event) => {
        if (event.detail > 1) return; // a double click means the label, and not to clear it again
        const again = this.value(entry.row, "label") === button.dataset.label;
        this.edit(entry.row, "label", again ? "" : button.dataset.label);
      };
    }
    element.querySelector(".drop-reason").onchange = ({ target }) => this.edit(entry.row, "label", "drop", target.value);
    element.querySelector(".pin").onclick = (event) => event.detail < 2 && this.edit(entry.row, "pin", this.value(entry.row, "pin") ? "" : "pinned");
    entry.note.oninput = () => {
      entry.typing = true;
      this.paintToolbar();
    };
    entry.note.onblur = () => this.saveTypedNotes();
    entry.note.onkeydown = (event) => {
      event.stopPropagation(); // Streamlit's own shortcuts cannot tell that this is a text field
      if (event.key === "Enter" && !event.isComposing) this.saveTypedNotes();
    };
    this.cells.build(entry);
    return entry;
  }

  // What the reviewer last entered: an edit that is still on its way, else what is stored.
  value(row, field) {
    return this.waiting(row, field)?.value ?? row[field];
  }

  waiting(row, field) {
    return this.history.waiting().findLast((edit) => edit.candidate_id === row.id && edit.field === field);
  }

  edit(row, field, value, drop_reason = "") {
    const seen = { embedding_score: row.embedding, judge_score: row.judge, decision: row.unaided };
    this.history.add({ candidate_id: row.id, field, value, drop_reason, ...seen }, row.title);
    this.paint();
  }

  saveTypedNotes(wanted = () => true) {
    const typed = [...this.rows.values()].filter((entry) => entry.typing && wanted(entry.row.id));
    for (const entry of typed) {
      const text = entry.note.value.trim();
      entry.typing = false;
      if (text !== this.value(entry.row, "note")) this.edit(entry.row, "note", text);
    }
    if (typed.length) this.paintToolbar();
  }

  step(step) {
    const entry = this.rows.get(this.history.take(step)?.candidate);
    this.paint();
    entry?.element.scrollIntoView({ block: "nearest" });
    entry?.element.animate([{ opacity: 0.2 }, { opacity: 1 }], 600);
  }

  paint() {
    for (const entry of this.rows.values()) {
      this.paintRow(entry);
      this.cells.paint(entry);
    }
    this.paintToolbar();
    const [column, flipped] = this.data.sort;
    for (const button of this.root.querySelectorAll("[data-sort]")) {
      button.dataset.order = button.dataset.sort !== column ? "" : flipped ? "up" : "down";
    }
    Object.assign(this.find(".empty"), { textContent: this.data.empty, hidden: this.rows.size > 0 });
  }

  paintRow({ element, row, note, typing }) {
    const texts = {
      ".kind": row.kind,
      ".origin": row.origin,
      ".embedding": row.embedding?.toFixed(2).replace("-0.00", "0.00") ?? "–",
      ".judge": row.score,
      ".parts": row.parts,
      ".flags": row.flags,
      ".text": row.reason,
      ".decision": row.decision,
      ".flag": row.flag,
      ".why": row.why,
      ".others": row.others,
    };
    for (const [selector, text] of Object.entries(texts)) {
      const part = element.querySelector(selector);
      if (part.textContent !== text) part.textContent = part.title = text;
    }
    for (const name of ["title", "snippet"]) {
      const part = element.querySelector(`.${name}`);
      const shown = JSON.stringify([row[name], this.data.words]);
      if (part.shown !== shown) Object.assign(part, { shown, title: row[name] }).replaceChildren(...marked(row[name], this.data.words));
    }
    element.querySelector(".new").hidden = !row.new;
    const pinned = Boolean(this.value(row, "pin"));
    Object.assign(element.querySelector(".pin"), { textContent: pinned ? "Pinned" : "Pin", ariaPressed: String(pinned), hidden: !pinned && !["keep", "not reviewed"].includes(row.decision) });
    if (row.link) element.querySelector(".title").href = row.link;
    element.querySelector(".block").hidden = !row.blockable;
    element.querySelector(".select").checked = this.everything || this.selected.has(row.id);
    Object.assign(element.dataset, { decision: row.decision, flag: row.flag });
    element.classList.toggle("untitled", !row.snippet);
    element.classList.toggle("unsaved", this.outbox.entries.some(({ edit }) => edit.candidate_id === row.id));
    for (const button of element.querySelectorAll("[data-label]")) {
      button.setAttribute("aria-pressed", this.value(row, "label") === button.dataset.label);
    }
    const reason = element.querySelector(".drop-reason");
    const chosen = (this.waiting(row, "label") ?? row).drop_reason ?? "";
    const offered = [...new Set(["", ...this.data.reasons, chosen])];
    if (String(offered) !== String([...reason.options].map(({ value }) => value))) {
      reason.replaceChildren(...offered.map((value) => new Option(value || "Why?", value)));
    }
    Object.assign(reason, { value: chosen, hidden: this.value(row, "label") !== "drop" });
    if (!typing) note.value = note.title = this.value(row, "note");
  }

  paintToolbar() {
    const waiting = this.outbox.entries.length;
    const status = this.find(".status");
    if (waiting) {
      status.textContent = this.outbox.unsaved();
    } else if ([...this.rows.values()].some(({ typing }) => typing)) {
      status.textContent = "The note is saved when you leave it";
    } else {
      status.textContent = `${this.data.history.undo.length + this.data.history.redo.length ? "All edits saved" : "Edits are saved at once"}, as ${this.data.reviewer}`;
    }
    status.title = status.textContent;
    status.classList.toggle("waiting", waiting > 0);
    const count = this.everything ? this.data.total : this.selected.size;
    this.find(".range").textContent = count ? `${count.toLocaleString("en")} selected` : this.data.range;
    this.find(".many").hidden = !count;
    Object.assign(this.find(".everything"), { hidden: count === this.data.total, textContent: `Select all ${this.data.total.toLocaleString("en")}` });
    this.find(".page").checked = count > 0 && [...this.rows.keys()].every((id) => this.everything || this.selected.has(id));
    this.find(".refresh").hidden = !this.data.stale;
    this.history.paint(this.root);
  }
}

export default function (component) {
  const root = component.parentElement.querySelector(".review");
  const table = (root.table ??= new Table(root));
  table.update(component);
  return () => root.isConnected || table.saveTypedNotes();
}
