function element(name, textContent, className = "") {
  return Object.assign(document.createElement(name), { textContent, className });
}

// `words` has a list for each class of mark. Other endings are marked too: "pumps" marks "pump", and "child*" any.
function marked(text, words) {
  const pattern = (word) => {
    const open = word.endsWith("*");
    const stem = open ? word.slice(0, -1) : word.length > 4 ? word.replace(/(ing|ed|es|s)$/, "") : word;
    return stem.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + (open ? "\\p{L}*" : word.length > 3 ? "[a-z]{0,3}" : "s?");
  };
  const kinds = Object.keys(words).filter((kind) => words[kind].length);
  if (!kinds.length) return [text];
  const groups = kinds.map((kind) => `(?<${kind}>${[...words[kind]].sort((a, b) => b.length - a.length).map(pattern).join("|")})`);
  const parts = [];
  let reached = 0;
  for (const found of text.matchAll(new RegExp(`(?<![a-z])(?:${groups.join("|")})(?![a-z])`, "giu"))) {
    if (!found[0]) continue;
    parts.push(text.slice(reached, found.index), element("mark", found[0], kinds.find((kind) => found.groups[kind])));
    reached = found.index + found[0].length;
  }
  return [...parts, text.slice(reached)];
}
