// One card at a time. The card on screen stays until it is labelled, whatever the server sends meanwhile.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";
const OVERLAYS = "[role=dialog], [role=alertdialog], [role=menu], [role=listbox], dialog[open]";
const SCROLLS = { ArrowDown: 60, ArrowUp: -60, PageDown: 240, PageUp: -240 };

const isCovered = () => [...document.querySelectorAll(OVERLAYS)].some((overlay) => overlay.checkVisibility());

// The key as a Latin keyboard names it. On another layout, that is the key in the same place.
function latin({ key, code, shiftKey }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key) && !/^[a-z]+$/i.test(key)) return code.slice(3).toLowerCase();
  return code.startsWith("Digit") && !shiftKey ? code.slice(5) : key;
}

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
    this.note.oninput = () => (this.typing = true);
    this.note.onblur = () => this.saveNote();
    // Only the person ends the writing of a note. A dialog that takes the focus does not.
    this.note.onfocus = () => (this.writing = true);
    const onPointer = (event) => {
      if (!root.isConnected) document.removeEventListener("pointerdown", onPointer, true);
      else if (!isCovered() && event.composedPath()[0] !== this.note) this.writing = false;
    };
    document.addEventListener("pointerdown", onPointer, true);
    this.note.onkeydown = (event) => {
      event.stopPropagation();
      if (event.isComposing || !["Enter", "Escape", "Tab"].includes(event.key)) return;
      this.writing = false;
      if (event.key !== "Tab") this.note.blur();
    };
  }

  update(component) {
    const { deck, reviewer } = component.data;
    if (deck + reviewer !== this.name) {
      this.saveNote();
      Object.assign(this, { name: deck + reviewer, card: null, labelled: new Map(), returned: [], wanted: null });
    }
    this.data = component.data;
    if (this.data.aids !== this.aids) this.takeNewAids();
    this.outbox = Outbox.connect(component);
    this.history = new History(this.outbox, this.data.history);
    this.show(this.card ?? this.next());
  }

  // The question's reasons or highlights have changed. The cards in hand stay, and get the new ones.
  takeNewAids() {
    this.aids = this.data.aids;
    if (!this.data.cards.length) return;
    const [{ reasons, words }] = this.data.cards;
    for (const card of [this.card, ...this.returned, ...this.labelled.values()]) if (card) Object.assign(card, { reasons, words });
    if (this.card) this.paintCard(this.card);
  }

  next() {
    if (this.wanted && this.outbox.entries.length) return null; // the server sends it with the receipt
    const wanted = this.data.cards.find(({ id }) => id === this.wanted);
    this.wanted = null;
    const waiting = this.history.waiting().filter(({ field }) => field === "label");
    const pressed = new Set([...waiting.map((edit) => edit.candidate_id), ...this.labelled.keys()]);
    return wanted ?? this.returned.pop() ?? this.data.cards.find(({ id }) => !pressed.has(id)) ?? null;
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || isCovered()) return;
    const [target] = event.composedPath();
    if (target.matches?.(TYPING)) return;
    if (this.writing && this.card) return this.note.focus(); // the key goes into the note
    if (event.key in SCROLLS && !target.matches?.("[role=radio], [role=slider], input")) {
      event.preventDefault();
      return this.find(".body").scrollBy(0, SCROLLS[event.key]);
    }
    const button = [...this.root.querySelectorAll("button")].find(({ dataset }) => dataset.key === latin(event));
    if (!button || event.repeat) return;
    event.preventDefault();
    this.press(button);
  }

  press({ disabled, dataset: { label, reason = "", action, step } }) {
    if (disabled) return;
    if (step) return this.step(step);
    if (action) return this[action]();
    if (!this.painted) return; // nobody has seen this card yet
    this.saveNote();
    this.send({ field: "label", value: label, drop_reason: reason });
    this.labelled.set(this.card.id, this.card);
    this.show(this.next());
  }

  // Undoing a label brings its card back, and redoing it moves on again.
  step(step) {
    this.saveNote();
    const id = this.history.take(step)?.candidate;
    if (id && step === "undo" && id !== this.card?.id) {
      const card = this.labelled.get(id) ?? null;
      if (this.card) this.returned.push(this.card);
      this.labelled.delete(id);
      this.wanted = card ? null : id;
      this.show(card);
    } else if (id && step === "redo") {
      this.labelled.set(id, id === this.card?.id ? this.card : null);
      this.returned = this.returned.filter((card) => card.id !== id);
      if (id === this.card?.id) this.show(this.next());
    }
    this.show(this.card);
  }

  writeNote() {
    this.note.focus();
  }

  open() {
    window.open(this.card.link, "_blank", "noopener,noreferrer");
  }

  saveNote() {
    const text = this.note.value.trim();
    const typed = this.typing && this.card && text !== this.storedNote();
    this.typing = false;
    if (!typed) return;
    this.send({ field: "note", value: text, origin: "queue" });
    this.card.note = text;
    this.paintFooter();
  }

  storedNote() {
    const { id } = this.card;
    const waiting = this.history.waiting().findLast((edit) => edit.candidate_id === id && edit.field === "note");
    return waiting?.value ?? (this.data.cards.find((card) => card.id === id) ?? this.card).note;
  }

  send(edit) {
    const { embedding_score, judge_score, decision } = this.card.scores ?? {};
    const seen = { candidate_id: this.card.id, origin: this.data.origin, embedding_score, judge_score, decision };
    this.history.add({ ...seen, ...edit }, this.card.title || this.card.text);
  }

  show(card) {
    if (card !== this.card || !card) {
      this.card = card;
      this.painted = this.writing = false;
      requestAnimationFrame(() => (this.painted ||= this.card === card));
      this.paintCard(card);
    }
    if (card && !this.typing) this.note.value = this.storedNote();
    this.paintFooter();
  }

  paintCard(card) {
    this.find(".card").hidden = !card;
    this.find(".card").dataset.id = card?.id ?? "";
    this.find(".empty").textContent = card ? "" : this.outbox.entries.length ? "Fetching the next cards…" : this.data.empty;
    if (!card) return;
    const lines = { ".question": card.question, ".origin": card.origin, ".dispute": card.dispute, ".scores": card.scores?.text };
    for (const [selector, text] of Object.entries(lines)) this.find(selector).textContent = text ?? "";
    this.find(".criteria").replaceChildren(
      ...card.criteria.map(({ name, value, quote }) => {
        const line = element("li", "");
        line.append(element("b", value && `${value}: `), name, quote && ` “${quote}”`); // a long line loses its end
        return Object.assign(line, { title: line.textContent });
      }),
    );
    this.find(".title").replaceChildren(...marked(card.title, card.words));
    this.find(".text").replaceChildren(...marked(card.text, card.words));
    if (card.link) this.find(".title").href = card.link;
    else this.find(".title").removeAttribute("href");
    this.find(".duplicates").replaceChildren(...card.duplicates.map((text) => element("li", `Also: ${text}`)));
    this.paintReasons(card.reasons);
    this.find(".body").scrollTop = 0;
  }

  paintReasons(reasons) {
    if (JSON.stringify(reasons) === this.reasons) return;
    this.reasons = JSON.stringify(reasons);
    const buttons = reasons.map((reason, place) => {
      const button = Object.assign(element("button", ""), { title: reason });
      button.append(element("span", reason), " ", place < 9 ? element("kbd", place + 1) : "");
      Object.assign(button.dataset, { key: place + 1, label: "drop", reason });
      return button;
    });
    this.find(".reasons").replaceChildren(...buttons);
  }

  paintFooter() {
    for (const button of this.root.querySelectorAll("button:not([data-step])")) {
      button.disabled = !(button.dataset.action === "open" ? this.card?.link : this.card);
    }
    this.history.paint(this.root);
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
