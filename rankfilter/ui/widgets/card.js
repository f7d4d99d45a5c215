// One card at a time. The card on screen stays until it is labelled, whatever the server sends meanwhile.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

class Deck {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.note = this.find(".note");
    root.onclick = (event) => {
      const button = event.target.closest("button");
      if (button && event.detail < 2) this.press(button); // the second half of a double click would land on the next card
    };
    const onKey = (event) => (root.isConnected ? this.onKey(event) : document.removeEventListener("keydown", onKey));
    document.addEventListener("keydown", onKey);
    window.addEventListener("pagehide", () => this.saveNote());
    this.note.onblur = () => this.saveNote();
    this.note.onkeydown = (event) => {
      event.stopPropagation();
      if (["Enter", "Escape"].includes(event.key) && !event.isComposing) this.note.blur();
    };
  }

  update(component) {
    const { deck, reviewer } = component.data;
    if (deck + reviewer !== this.name) {
      this.saveNote();
      Object.assign(this, { name: deck + reviewer, card: null, history: [], returned: [], notes: new Map() });
    }
    this.data = component.data;
    this.outbox = Outbox.connect(component);
    this.show(this.card ?? this.next());
  }

  next() {
    const waiting = this.outbox.entries.filter(({ edit }) => edit.field === "label");
    const pressed = new Map(waiting.map(({ edit }) => [edit.candidate_id, !edit.undoes]));
    for (const { card } of this.history) pressed.set(card.id, true);
    return this.returned.pop() ?? this.data.cards.find(({ id }) => !pressed.get(id)) ?? null;
  }

  onKey(event) {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.composedPath()[0].matches?.(TYPING)) return;
    const button = [...this.root.querySelectorAll("button")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
    if (!button) return;
    event.preventDefault();
    this.press(button);
  }

  press({ disabled, dataset: { label, reason = "", action } }) {
    if (disabled) return;
    if (action) return this[action]();
    if (!this.painted) return; // nobody has seen this card yet
    this.saveNote();
    const uid = this.send({ field: "label", value: label, drop_reason: reason });
    this.history.push({ card: this.card, uid, said: reason ? `drop, ${reason}` : label });
    this.show(this.next());
  }

  undo() {
    this.saveNote();
    const { card, uid } = this.history.pop();
    if (this.card) this.returned.push(this.card);
    this.show(card);
    this.send({ field: "label", value: "", undoes: uid });
    this.paintFooter();
  }

  writeNote() {
    this.note.focus();
  }

  open() {
    window.open(this.card.link, "_blank", "noopener,noreferrer");
  }

  saveNote() {
    const text = this.note.value.trim();
    if (!this.card || text === (this.notes.get(this.card.id) ?? this.card.note)) return;
    this.notes.set(this.card.id, text);
    this.send({ field: "note", value: text, origin: "queue" });
    this.paintFooter();
  }

  send(edit) {
    const { embedding_score, judge_score, decision } = this.card.scores ?? {};
    const seen = { candidate_id: this.card.id, origin: this.data.origin, embedding_score, judge_score, decision };
    return this.outbox.add({ ...seen, ...edit });
  }

  show(card) {
    if (card !== this.card || !card) {
      this.card = card;
      this.painted = false;
      requestAnimationFrame(() => (this.painted ||= this.card === card));
      this.paintCard(card);
    }
    this.paintFooter();
  }

  paintCard(card) {
    this.find(".card").hidden = !card;
    this.find(".card").dataset.id = card?.id ?? "";
    this.find(".empty").textContent = card ? "" : this.outbox.entries.length ? "Fetching the next cards…" : this.data.empty;
    if (!card) return;
    const lines = { ".question": card.question, ".criteria": card.criteria, ".origin": card.origin, ".scores": card.scores?.text };
    for (const [selector, text] of Object.entries(lines)) this.find(selector).textContent = text ?? "";
    this.find(".title").replaceChildren(...marked(card.title, card.words));
    this.find(".text").replaceChildren(...marked(card.text, card.words));
    if (card.link) this.find(".title").href = card.link;
    else this.find(".title").removeAttribute("href");
    this.find(".duplicates").replaceChildren(...card.duplicates.map((text) => element("li", `Also: ${text}`)));
    this.paintReasons(card.reasons);
    this.find(".body").scrollTop = 0;
    this.note.value = this.notes.get(card.id) ?? card.note;
  }

  paintReasons(reasons) {
    if (JSON.stringify(reasons) === this.reasons) return;
    this.reasons = JSON.stringify(reasons);
    const buttons = reasons.map((reason, place) => {
      const button = element("button", `${reason} `);
      button.append(element("kbd", place + 1));
      Object.assign(button.dataset, { key: place + 1, label: "drop", reason });
      return button;
    });
    this.find(".reasons").replaceChildren(...buttons);
  }

  paintFooter() {
    const last = this.history.at(-1);
    const able = { undo: last, open: this.card?.link };
    for (const button of this.root.querySelectorAll("button")) {
      button.disabled = !(button.dataset.action in able ? able[button.dataset.action] : this.card);
    }
    this.find(".last").textContent = last ? `Last: ${last.said} · ${last.card.title || last.card.text}` : "";
    this.find(".status").textContent = this.outbox.unsaved() || `All saved, as ${this.data.reviewer}`;
    this.find(".status").classList.toggle("waiting", this.outbox.entries.length > 0);
  }
}

export default function (component) {
  const root = component.parentElement.querySelector(".deck");
  const deck = (root.deck ??= new Deck(root));
  deck.update(component);
  return () => root.isConnected || deck.saveNote();
}
