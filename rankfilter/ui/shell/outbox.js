// Holds each edit, in the browser's storage too, until the server says that it is on disk.

const RESEND_MS = 2000;
const GATHER_MS = 400;

class Outbox {
  constructor(workspace) {
    this.workspace = workspace;
    this.prefix = `rankfilter.edit.${workspace}:`;
    this.sends = this.sentAt = 0;
    this.entries = [];
    this.stored((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.prefix));
      this.entries = keys.map((key) => JSON.parse(storage.getItem(key))).sort((a, b) => a.at - b.at);
    });
    setInterval(() => Date.now() - this.sentAt >= RESEND_MS && this.send(), GATHER_MS);
  }

  // One outbox for the tab, whichever component is on the page.
  static connect({ data: { receipt }, setStateValue }) {
    const all = (window.rankfilterOutboxes ??= {});
    const outbox = (all[receipt.workspace] ??= new Outbox(receipt.workspace));
    const first = !outbox.post;
    Object.values(all).forEach((other) => (other.post = null));
    outbox.post = (message) => setStateValue("outbox", message);
    Object.assign(outbox, { error: receipt.error, refusal: receipt.refusal });
    outbox.entries = outbox.entries.filter(({ edit }) => !receipt.saved.includes(edit.uid));
    outbox.stored((storage) => receipt.saved.forEach((uid) => storage.removeItem(outbox.prefix + uid)));
    if (first) outbox.send();
    return outbox;
  }

  // `context` stays in the browser.
  add(edit, context = {}) {
    const at = Math.max(Date.now(), (this.entries.at(-1)?.at ?? 0) + 1);
    const entry = { edit: { ...edit, uid: crypto.getRandomValues(new Uint32Array(4)).join("-") }, at, ...context };
    this.entries.push(entry);
    this.stored((storage) => storage.setItem(this.prefix + entry.edit.uid, JSON.stringify(entry)));
    // Each message restarts the page's script, so quick presses travel together.
    this.timer ??= setTimeout(() => this.send(), this.sentAt + GATHER_MS - Date.now());
    return entry.edit.uid;
  }

  unsaved() {
    const count = this.entries.length;
    if (!count) return "";
    return `${count} ${count === 1 ? "edit" : "edits"} not saved yet${this.error ? `: ${this.error}` : "…"}`;
  }

  send() {
    this.timer = clearTimeout(this.timer);
    if (!this.entries.length) return;
    this.sentAt = Date.now();
    const edits = this.entries.map(({ edit }) => edit);
    // The counter makes a repeated message differ from the last, or Streamlit would not send it.
    this.post?.({ workspace: this.workspace, edits, send: ++this.sends });
  }

  stored(use) {
    try {
      use(window.localStorage);
    } catch {
      // Storage is off or full. The edits are still sent, and shown as unsaved until they arrive.
    }
  }
}
