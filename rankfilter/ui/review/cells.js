// The table's criteria and fields: a narrow column each, and a popover with the quote, in which a cell is corrected.

const SIGNS = { met: "✓", "not met": "✕", unclear: "?" };
const CHECKERS = { llm: "The LLM", model: "A small model's hint" };

class Cells {
  constructor(table) {
    this.table = table;
    this.columns = [];
    this.box = table.find(".inspector");
    this.input = this.box.querySelector(".value");
    for (const button of this.box.querySelectorAll("[data-verdict]")) {
      button.onclick = () => this.correct(button.dataset.verdict);
    }
    this.box.querySelector(".reset").onclick = () => this.correct("");
    this.input.oninput = () => (this.typing = true);
    this.input.onblur = () => this.saveTyped();
    this.input.onkeydown = (event) => {
      event.stopPropagation(); // Streamlit's own shortcuts cannot tell that this is a text field
      if (event.key === "Escape") this.typing = false;
      if (event.key === "Enter" && !event.isComposing) this.correct(this.input.value.trim());
    };
    this.box.onbeforetoggle = () => this.saveTyped();
    window.addEventListener("pagehide", () => this.saveTyped());
  }

  // Returns whether the columns have changed, in which case the rows must be built again.
  setColumns(columns) {
    if (JSON.stringify(columns) === JSON.stringify(this.columns)) return false;
    this.columns = columns;
    for (const old of this.table.root.querySelectorAll("th.column")) old.remove();
    const headings = columns.map(({ heading, name, criterion }) =>
      Object.assign(document.createElement("th"), { className: `column ${criterion ? "criterion" : "field"}`, textContent: heading, title: name }),
    );
    this.table.find("th.verdict").before(...headings);
    const rems = columns.reduce((sum, { criterion }) => sum + (criterion ? 2.3 : 6.5), 0);
    this.table.root.classList.toggle("with-columns", columns.length > 0);
    this.table.root.style.setProperty("--columns", `${rems}rem`);
    return true;
  }

  build(entry) {
    entry.cells = this.columns.map((column) => {
      const button = document.createElement("button");
      button.onclick = () => this.open(entry, column, button);
      const cell = Object.assign(document.createElement("td"), { className: `column ${column.criterion ? "criterion" : "field"}` });
      cell.dataset.heading = column.heading;
      cell.append(button);
      entry.element.querySelector("td.verdict").before(cell);
      return button;
    });
  }

  // What the reviewer last entered: a correction that is still on its way, else the stored one.
  corrected(row, { key }) {
    const waiting = this.table.history.waiting().findLast((edit) => edit.candidate_id === row.id && edit.column === key);
    return waiting?.value ?? row.cells[key].corrected;
  }

  paint({ row, cells }) {
    this.columns.forEach((column, place) => {
      const { own } = row.cells[column.key];
      const corrected = this.corrected(row, column);
      const value = corrected || own?.value || "";
      const words = value || (own ? "not stated" : "not checked");
      const button = cells[place];
      button.textContent = (column.criterion ? SIGNS[value] : value) || "–";
      button.title = button.ariaLabel = `${column.name}: ${words}`;
      Object.assign(button.dataset, { verdict: column.criterion ? value : "", by: corrected ? "reviewer" : (own?.by ?? "") });
    });
  }

  open({ row }, column, button) {
    this.saveTyped();
    this.opened = { row, column };
    const { own, reviewer } = row.cells[column.key];
    const corrected = this.corrected(row, column);
    const said = [
      corrected && `${reviewer || "You"}: ${corrected}.`,
      own ? `${CHECKERS[own.by]}: ${own.value || "not stated"}.` : "The filter has not checked it.",
    ];
    const texts = { ".name": column.name, ".of": row.title, ".said": said.filter(Boolean).join(" "), ".quote": own?.quote ?? "" };
    for (const [selector, text] of Object.entries(texts)) this.box.querySelector(selector).textContent = text;
    for (const each of this.box.querySelectorAll("[data-verdict]")) each.ariaPressed = String(each.dataset.verdict === corrected);
    this.box.querySelector(".verdicts").hidden = !column.criterion;
    this.box.querySelector(".reset").hidden = !corrected;
    Object.assign(this.input, { hidden: column.criterion, value: corrected || own?.value || "" });
    this.box.showPopover();
    const { left, bottom } = button.getBoundingClientRect();
    this.box.style.left = `${Math.max(8, Math.min(left, innerWidth - this.box.offsetWidth - 8))}px`;
    this.box.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - this.box.offsetHeight - 8))}px`;
    if (!column.criterion) this.input.focus();
  }

  saveTyped() {
    if (this.typing) this.save(this.input.value.trim());
  }

  save(value) {
    const { row, column } = this.opened;
    this.typing = false;
    if (value === this.corrected(row, column)) return;
    this.table.history.add({ candidate_id: row.id, field: "cell", column: column.key, value }, row.title);
    this.table.paint();
  }

  correct(value) {
    if (this.opened.column.criterion || this.typing || !value) this.save(value);
    this.box.hidePopover();
  }
}
