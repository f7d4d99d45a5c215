// Undo and Redo: the stored history, with whatever is still on its way to the server played on top.

class History {
  constructor(outbox, stored) {
    Object.assign(this, { outbox, stored });
  }

  stacks() {
    const stacks = { undo: [...this.stored.undo], redo: [...this.stored.redo] };
    for (const { edit, what } of this.outbox.entries.filter(({ edit }) => edit.place === this.stored.place)) {
      if (edit.step) {
        const at = stacks[edit.step].findIndex(({ uid, turn }) => uid === edit.action && turn === edit.turn);
        if (at < 0) continue;
        const [action] = stacks[edit.step].splice(at, 1);
        if (edit.step === "undo") stacks.redo.unshift(action);
        else stacks.undo.unshift({ ...action, turn: action.turn + 1 });
      } else if (!stacks.undo.some(({ uid }) => uid === edit.uid)) {
        stacks.undo.unshift({ uid: edit.uid, turn: 0, what, candidate: edit.field === "label" ? edit.candidate_id : null });
        stacks.redo = [];
      }
    }
    return stacks;
  }

  // The edits that are not stored yet, and not undone either.
  waiting() {
    const undone = new Set();
    for (const { edit } of this.outbox.entries) if (edit.step) undone[edit.step === "undo" ? "add" : "delete"](edit.action);
    return this.outbox.entries.map(({ edit }) => edit).filter(({ step, uid }) => !step && !undone.has(uid));
  }

  add(edit, title) {
    const given = { label: edit.origin === "ruling" ? `rule ${edit.value} on` : edit.value, note: "note on", pin: "pin" };
    const verb = edit.field === "cell" ? "correct a cell of" : edit.value ? given[edit.field] : `clear the ${edit.field} of`;
    const what = `${verb} “${title.length > 60 ? `${title.slice(0, 59).trimEnd()}…` : title}”`;
    return this.outbox.add({ ...edit, place: this.stored.place }, { what });
  }

  take(step) {
    const [action] = this.stacks()[step];
    if (action) this.outbox.add({ step, action: action.uid, turn: action.turn, place: this.stored.place });
    return action;
  }

  paint(root) {
    for (const [step, [action]] of Object.entries(this.stacks())) {
      const button = root.querySelector(`[data-step=${step}]`);
      button.disabled = !action;
      button.title = action ? `${step === "undo" ? "Undo" : "Redo"}: ${action.what}` : "";
      button.querySelector(".what").textContent = action ? `: ${action.what}` : "";
    }
    root.querySelector(".refusal").textContent = this.outbox.refusal;
  }
}
