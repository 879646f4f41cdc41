// Merged groups, with their members side by side.
const MEMBERS_PER_PAGE = 4;
const TOKEN = /"[^"]*"|@[^ ,()]+|[\w%.+-]+|./gu;

/** @param {string} token */
const tokenNode = (token) => (token.length > 1 && token[0] === "@" ? nameElement(token.slice(1)) : token);
/** @type {(text: string) => string[]} */
const tokensOf = (text) => text.match(TOKEN) || [];

/** @type {(cells: string[]) => Row["kind"]} */
function kindOf(cells) {
  const present = cells.filter(Boolean).length;
  if (present < cells.length) return present > 1 ? "partial" : "own";
  return new Set(cells).size > 1 ? "differing" : "shared";
}

/**
 * The lines as some of the members see them. As in a side-by-side diff, what each has alone is set
 * beside what the others have alone.
 * @param {Line[]} lines
 * @param {number[]} places of the members
 */
function rowsOf(lines, places) {
  /** @type {(Row | number)[]} */
  const rows = [];
  /** @type {Row[]} */
  let run = [];
  for (const line of lines) {
    if (typeof line === "number") {
      rows.push(line);
      run = [];
      continue;
    }
    const cells = places.map((place) => (typeof line === "string" ? line : line[place] || ""));
    const column = cells.findIndex(Boolean);
    if (column < 0) continue;
    const row = { kind: kindOf(cells), cells };
    if (row.kind !== "own") run = [];
    const free = run.find((other) => !other.cells[column]);
    if (free) free.cells[column] = cells[column];
    else rows.push(row);
    if (!free && row.kind === "own") run.push(row);
  }
  return rows;
}

/**
 * A token is marked if another member of the row has something else in its place.
 * @param {Row | number} row
 * @param {number} width
 */
function alignedRow(row, width) {
  if (typeof row === "number") {
    const text = `${counted(row, "line")} not listed`;
    return make("tr", { class: "omitted" }, [make("td", { colspan: `${width}` }, [text])]);
  }
  const rivals = row.kind === "own" ? [] : row.cells.filter(Boolean).map(tokensOf);
  return make("tr", { class: row.kind }, row.cells.map((text) => {
    if (!text) return make("td", { class: "absent" });
    const nodes = tokensOf(text).map((token, at) =>
      (rivals.every((other) => other[at] === token) ? tokenNode(token) : make("mark", {}, [tokenNode(token)])));
    return make("td", { class: /^L\d/.test(text) ? "label" : "step" }, nodes);
  }));
}

/**
 * For a member whose brief name another shares: its signature from where they part.
 * @param {Member} member
 * @param {Member[]} all
 */
function distinction(member, all) {
  const own = signature(member.name);
  const others = all.filter((other) => other !== member && briefName(other.name) === briefName(member.name))
    .map((other) => signature(other.name));
  let end = 0;
  while (end < own.length && others.every((other) => other[end] === own[end])) end++;
  if (end === own.length) return "";
  return `…${own.slice(Math.max(...["<", "(", " "].map((mark) => own.lastIndexOf(mark, end - 1))) + 1)}`;
}

/** @type {(member: Member, all: Member[]) => HTMLElement} */
function memberHead(member, all) {
  const facts = [baseName(position(member)), `${integer(member.bytes)} bytes`, member.thunk ? "keeps a stub" : ""];
  return make("th", { scope: "col", title: signature(member.name) }, [
    nameElement(member.name),
    make("code", { class: "distinction" }, [distinction(member, all)]),
    make("small", {}, [facts.filter(Boolean).join(" · ")])]);
}

/** @param {Merge} merge */
function alignmentElement({ members, alignment }) {
  const frame = make("div",
    { class: "alignment", tabindex: "0", role: "region", "aria-label": "Members side by side" });
  const pager = make("select", { "aria-label": "Members shown" });
  for (let first = 0; first < members.length; first += MEMBERS_PER_PAGE) {
    const last = Math.min(first + MEMBERS_PER_PAGE, members.length);
    pager.append(make("option", {}, [`Members ${first + 1}–${last} of ${members.length}`]));
  }
  const onlyDifferences = make("input", { type: "checkbox" });
  function draw() {
    const first = Math.max(pager.selectedIndex, 0) * MEMBERS_PER_PAGE;
    const page = members.slice(first, first + MEMBERS_PER_PAGE);
    const rows = rowsOf(alignment.lines, page.map((_, i) => first + i))
      .filter((row) => !onlyDifferences.checked || typeof row === "number" || row.kind !== "shared");
    const table = make("table", {}, [
      make("thead", {}, [make("tr", {}, page.map((member) => memberHead(member, page)))]),
      make("tbody", {}, rows.map((row) => alignedRow(row, page.length)))]);
    table.style.minWidth = `${page.length * 21}em`;
    frame.replaceChildren(table);
  }
  pager.onchange = onlyDifferences.onchange = draw;
  pager.hidden = members.length <= MEMBERS_PER_PAGE;
  draw();
  if (!alignment.lines.length) return [frame, note("This report has no alignments. Link again to get them.")];
  const keys = [["shared", "the same"], ["differing", "other operands"], ["partial", "in some"], ["own", "in one"]]
    .map(([kind, text]) => make("span", { class: `key ${kind}` }, [text]));
  const label = make("label", {}, [onlyDifferences, " Only differences"]);
  return [make("div", { class: "tools" }, [...keys, label, pager]), frame];
}

/** @param {Merge["alignment"]} alignment */
const describeLines = ({ shared, differing, partial }) => (shared + differing + partial ? [
  note(`Lines of IR: ${integer(shared)} the same in all members, ${integer(differing)} with other operands, ` +
    `${integer(partial)} only in some.`)] : []);

/** @param {Merge} merge */
const describeMerge = (merge) => [
  make("h3", {}, [nameElement(merge.merged)]),
  note(`${counted(merge.members.length, "function")} of ${integer(merge.bytes_before)} bytes became ` +
    `${integer(merge.bytes_after)}, with tables, stubs and longer calls. ` +
    (merge.frame_growth ? `Stack use grew by up to ${integer(merge.frame_growth)} bytes.` : "Stack use did not grow.")),
  ...describeLines(merge.alignment),
  ...alignmentElement(merge),
];

/** @param {Merge[]} merges */
const createMerges = (merges) => createBrowser("merge", merges, [
  nameColumn("Function", (merge) => (merge.members.length ? merge.members[0].name : merge.merged)),
  { title: "Kind", value: (merge) => merge.kind },
  { title: "Members", value: (merge) => merge.members.length },
  { title: "Bytes before", value: (merge) => merge.bytes_before },
  { title: "Bytes saved", value: saving },
], describeMerge, (merge) => merge.members.map((member) => `${signature(member.name)} ${member.file}`).join("\n"));
