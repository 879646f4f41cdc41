// A table that sorts, filters and selects, and holds only the rows that can be seen.
const ROW_HEIGHT = 28;
const VISIBLE_ROWS = 9;

/** @type {<T>(title: string, symbol: (row: T) => string) => Column<T>} */
const nameColumn = (title, symbol) => ({
  title, share: 3, value: (row) => signature(symbol(row)), show: (row) => nameElement(symbol(row)),
});
/** @type {<T>(title: string, value: (row: T) => number) => Column<T>} */
const percentColumn = (title, value) => ({
  title, value, show: (row) => (value(row) ? percent(value(row)) : "–"),
});
/** @type {<T>(title: string, value: (row: T) => number) => Column<T>} */
const bytesColumn = (title, value) => ({
  title, value, show: (row) => (value(row) ? integer(value(row)) : "–"),
});
/** @type {Column<Place>} */
const PLACE_COLUMN = {
  title: "Source", share: 1.3, value: position,
  show: (row) => make("span", { title: position(row) }, [baseName(position(row))]),
};

/**
 * @template T
 * @param {string} noun what a row is
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 * @param {(row: T) => void} onSelect
 * @param {(row: T) => string} keywords more text for the filter
 * @returns {Table<T>}
 */
function createTable(noun, rows, columns, onSelect = () => {}, keywords = () => "") {
  const filter = make("input", { type: "search", placeholder: "Filter", "aria-label": `Filter ${noun}s` });
  const count = make("span", { class: "count", role: "status" });
  const classes = columns.map((column) =>
    (rows.length && typeof column.value(rows[0]) === "number" ? "number" : "text"));
  const heads = columns.map((column, i) => {
    const button = make("button", {}, [column.title]);
    button.onclick = () => sortBy(i);
    return make("div", { role: "columnheader", class: classes[i] }, [button]);
  });
  const body = make("div", { class: "body", role: "rowgroup" });
  const grid = make("div", { class: "grid", role: "grid", tabindex: "0", "aria-label": `${noun}s` },
    [make("div", { class: "head", role: "row" }, heads), body]);
  grid.style.setProperty("--columns",
    columns.map((column) => (column.share ? `minmax(9em, ${column.share}fr)` : "8.5em")).join(" "));
  grid.style.maxHeight = `${(VISIBLE_ROWS + 1) * ROW_HEIGHT + 2}px`;

  let sorted = rows;
  let shown = rows;
  /** @type {T | undefined} */
  let selected;
  /** @type {Map<T, string> | undefined} */
  let texts;

  /** @type {(row: T, place: number) => HTMLElement} */
  function rowElement(row, place) {
    const cells = columns.map((column, i) => {
      const value = column.value(row);
      const text = typeof value === "number" ? integer(value) : value;
      return make("div", { role: "gridcell", class: classes[i], title: text }, [column.show ? column.show(row) : text]);
    });
    const id = `${noun.replace(/ /g, "-")}-${place}`;
    const element = make("div", {
      id, role: "row", "aria-rowindex": `${place + 2}`, "aria-selected": `${row === selected}`,
    }, cells);
    if (row === selected) grid.setAttribute("aria-activedescendant", id);
    element.style.top = `${place * ROW_HEIGHT}px`;
    element.onclick = () => select(row);
    return element;
  }

  function draw() {
    body.style.height = `${shown.length * ROW_HEIGHT}px`;
    const first = Math.max(Math.floor(grid.scrollTop / ROW_HEIGHT) - VISIBLE_ROWS, 0);
    grid.removeAttribute("aria-activedescendant");
    grid.setAttribute("aria-rowcount", `${shown.length + 1}`);
    body.replaceChildren(...shown.slice(first, first + 3 * VISIBLE_ROWS).map((row, i) => rowElement(row, first + i)));
    count.textContent = (shown.length < rows.length ? `${integer(shown.length)} of ` : "") + counted(rows.length, noun);
  }

  /** @param {T} row */
  function searchedText(row) {
    const values = columns.map((column) => column.value(row)).filter((value) => typeof value === "string");
    return [...values, keywords(row)].join("\n").toLowerCase();
  }

  function applyFilter() {
    const words = filter.value.toLowerCase().split(" ").filter(Boolean);
    shown = sorted;
    if (words.length) {
      const index = texts = texts || new Map(rows.map((row) => [row, searchedText(row)]));
      shown = sorted.filter((row) => words.every((word) => (index.get(row) || "").includes(word)));
    }
    grid.scrollTop = 0;
    draw();
  }

  /** @param {number} place */
  function sortBy(place) {
    const before = heads[place].getAttribute("aria-sort");
    const descends = before ? before === "ascending" : classes[place] === "number";
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[place].setAttribute("aria-sort", descends ? "descending" : "ascending");
    sorted = rows.map((row) => ({ row, key: columns[place].value(row) }))
      .sort((a, b) => (descends ? -1 : 1) * (Number(a.key > b.key) - Number(a.key < b.key)))
      .map((entry) => entry.row);
    applyFilter();
  }

  /** @param {T} row */
  function select(row) {
    if (!shown.includes(row)) {
      filter.value = "";
      applyFilter();
    }
    selected = row;
    const top = shown.indexOf(row) * ROW_HEIGHT;
    grid.scrollTop = Math.min(Math.max(grid.scrollTop, top - (VISIBLE_ROWS - 1) * ROW_HEIGHT), top);
    draw();
    onSelect(row);
  }

  grid.onkeydown = (event) => {
    const step = new Map([["ArrowDown", 1], ["ArrowUp", -1], ["PageDown", VISIBLE_ROWS],
      ["PageUp", -VISIBLE_ROWS], ["End", Infinity], ["Home", -Infinity]]).get(event.key);
    if (!step || !shown.length) return;
    event.preventDefault();
    const place = selected === undefined ? -1 : shown.indexOf(selected);
    select(shown[Math.min(Math.max(place + step, 0), shown.length - 1)]);
  };
  grid.onscroll = draw;
  filter.oninput = applyFilter;
  draw();
  return { element: make("div", { class: "table" }, [make("div", { class: "tools" }, [filter, count]), grid]), select };
}

/**
 * A table whose selected row is shown in detail below it.
 * @template T
 * @param {string} noun
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 * @param {(row: T) => Child[]} describe
 * @param {(row: T) => string} keywords
 * @returns {Table<T>}
 */
function createBrowser(noun, rows, columns, describe, keywords) {
  const detail = make("div", { class: "detail" });
  const table = createTable(noun, rows, columns, (row) => detail.replaceChildren(...describe(row)), keywords);
  if (rows.length) table.select(rows[0]);
  return { element: make("div", {}, [table.element, detail]), select: table.select };
}
