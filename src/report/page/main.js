// Puts the sections of one report together.

/** @type {(title: string, amount: string, basis: string, text: string) => HTMLElement} */
const card = (title, amount, basis, text) => make("div", { class: "card" }, [
  make("div", {}, [title, make("span", { class: `basis ${basis}` }, [basis])]),
  make("strong", {}, [amount]),
  note(text),
]);

/** @param {View} view */
function overview({ summary, totals, rewrites, specializations }) {
  const cards = [
    card(totals.saved_bytes < 0 ? "Bytes lost" : "Bytes won", integer(Math.abs(totals.saved_bytes)), "measured",
      `${integer(summary.bytes_saved)} by merging ` +
      `${integer(summary.functions_merged)} of ${counted(summary.functions, "function")}, ` +
      `${integer(summary.rewrite_bytes_saved)} by ${counted(rewrites.length, "other change")}. ` +
      "The linked file may differ."),
    card("Time won", specializations.length ? percent(totals.gain_percent) : "–", "estimated", specializations.length
      ? `Less work in the training run, from ${counted(specializations.length, "specialization")} that add about ` +
        `${integer(totals.added_bytes)} bytes. Nothing was timed: tailor tune does that.`
      : "Nothing was specialized. That takes a profile, from tailor build, and hot code with steady values."),
  ];
  if (summary.code_bytes)
    cards.push(card("Bytes of code left", integer(summary.code_bytes), "estimated",
      `In ${counted(summary.code_functions, "function")}, with their unwind tables. ` +
      "Without data and native libraries."));
  return make("div", { class: "cards" }, cards);
}

/**
 * Links to the rows of another section that concern a function.
 * @template T
 * @param {Table<T>} table
 * @param {T[]} rows
 * @param {string} id
 * @param {string} text
 */
const linksTo = (table, rows, id, text) => rows.slice(0, 1).map((row) => {
  const link = make("a", { href: `#${id}` }, [text]);
  link.onclick = () => table.select(row);
  return link;
});

/** @type {(item: Specialization, symbol: string) => boolean} */
const concerns = (item, symbol) =>
  [item.function, item.caller].includes(symbol) || symbol.startsWith(`${item.function}.specialized.`);

/** @param {View} view */
function heatSource({ code, groups }) {
  if (code.some((item) => item.profiled)) return "from the profile's counts";
  return `by the static estimate${groups.length > 1 ? " within each ThinLTO group" : ""}, as there was no profile`;
}

/** @type {(view: View, merges: Table<Merge>, specializations: Table<Specialization>) => HTMLElement} */
function codeSection(view, merges, specializations) {
  if (!view.code.length) return section("code", "Code", [note("This report lists no functions.")]);
  const total = sum(view.code, (code) => code.cost);
  /** @param {number} cost */
  const shareOf = (cost) => (total > 0 ? cost / total : 0);
  const hottestFirst = [...view.code].sort((a, b) => b.cost - a.cost);
  const line = make("p", { class: "chosen" });
  const map = createTreemap(view.code, shareOf, (code) => table.select(code));
  /** @type {Table<Code>} */
  const table = createTable("function", hottestFirst, [
    nameColumn("Function", (code) => code.name),
    PLACE_COLUMN,
    { title: "Bytes", value: (code) => code.bytes, show: (code) => (code.measured ? "" : "≈ ") + integer(code.bytes) },
    percentColumn("Heat", (code) => 100 * shareOf(code.cost)),
  ], (code) => {
    map.select(code);
    line.replaceChildren(make("code", {}, [signature(code.name)]), make("span", {}, [position(code)]),
      ...linksTo(merges, view.merges.filter((merge) => merge.merged === code.name), "merges", "See its merge"),
      ...linksTo(specializations, view.specializations.filter((item) => concerns(item, code.name)),
        "specializations", "See its specialization"));
  }, (code) => code.name);
  table.select(hottestFirst[0]);
  const unlisted = view.summary.code_functions - view.code.length;
  return section("code", "Code", [
    note(`Area is size; colour is a function's own share of the run, ${heatSource(view)}.` +
      (unlisted > 0 ? ` The smallest ${integer(unlisted)} functions are not listed.` : "")),
    map.element, line, table.element]);
}

/** @param {Rewrite[]} rewrites */
const rewritesTable = (rewrites) => createTable("change", rewrites, [
  nameColumn("Function", (rewrite) => rewrite.shared || rewrite.functions[0] || "(whole program)"),
  { title: "Kind", share: 1, value: (rewrite) => rewrite.kind },
  { title: "Places", value: (rewrite) => rewrite.places },
  { title: "Bytes saved", value: saving },
], undefined, (rewrite) => rewrite.functions.map(signature).join("\n")).element;

/** @type {(noun: string, title: string, skips: Skip[], stakes: Column<Skip>[]) => Child[]} */
function missedTable(noun, title, skips, stakes) {
  /** @type {Column<Skip>[]} */
  const columns = [
    nameColumn("Function", (skip) => skip.function),
    { title: "Reason", share: 4, value: (skip) => `${skip.reason}: ${skip.detail}` },
    ...stakes];
  /** @param {Skip} skip */
  const describe = (skip) => [make("p", { class: "chosen" }, [make("code", {}, [signature(skip.function)]),
    make("span", {}, [position(skip)])]), note(`Left alone because ${skip.detail}.` +
    (skip.functions.length > 1 ? ` Its group: ${skip.functions.map(briefName).join(", ")}.` : ""))];
  if (!skips.length) return [];
  return [make("h3", {}, [title]), createBrowser(noun, skips, columns, describe, position).element];
}

/** @param {View} view */
const missedSection = (view) => section("missed", "Missed chances", [
  ...missedTable("candidate", "Not specialized", view.missed_time, [
    percentColumn("Of all work", (skip) => skip.work_percent),
    percentColumn("Est. gain", (skip) => skip.expected_gain_percent)]),
  ...missedTable("refusal", "Not shrunk", view.missed_bytes, [
    bytesColumn("Its bytes", (skip) => skip.size),
    bytesColumn("Group saves", (skip) => skip.forgone)]),
]);

/** @param {View} view */
const problemsSection = (view) => section("problems", "Warnings", [make("ul", {}, [
  ...view.warnings.map((warning) => make("li", {}, [warning])),
  ...view.dropped.map((item) => make("li", {}, [
    `Dropped a ${item.scope} of “${item.step}” that failed verification`,
    item.functions.length ? ` (${item.functions.map(briefName).join(", ")})` : "",
    ". ", make("code", {}, [item.finding])])),
])]);

/** @param {View} view */
function sectionsOf(view) {
  const merges = createMerges(view.merges);
  const specializations = createSpecializations(view.specializations);
  return [
    view.warnings.length + view.dropped.length ? [problemsSection(view)] : [],
    view.target ? [codeSection(view, merges, specializations)] : [],
    view.specializations.length ? [section("specializations", "Specializations", [specializations.element])] : [],
    view.merges.length ? [section("merges", "Merges", [merges.element])] : [],
    view.rewrites.length ? [section("rewrites", "Other changes", [rewritesTable(view.rewrites)])] : [],
    view.missed_bytes.length + view.missed_time.length ? [missedSection(view)] : [],
  ].flat();
}

function start() {
  /** @type {View[]} */
  const views = JSON.parse((document.getElementById("data") || { textContent: "" }).textContent || "");
  for (const view of views) for (const [symbol, ...names] of view.names) NAMES.set(symbol, names);
  const chooser = make("select", { "aria-label": "Linked file" },
    views.map((view) => make("option", {}, [view.title])));
  const [title, about, links, main] = [make("h1"), note(""), make("nav"), make("main")];
  function show() {
    const view = views[chooser.selectedIndex];
    const sections = sectionsOf(view);
    document.title = `${view.title} – Tailor report`;
    title.textContent = view.title;
    about.textContent = `Tailor ${view.tailor} · ${view.target || "the link held no bitcode"}`;
    links.replaceChildren(...sections.map((part) => make("a", { href: `#${part.id}` }, [part.dataset.title || ""])));
    main.replaceChildren(overview(view), ...sections);
  }
  chooser.onchange = show;
  chooser.hidden = views.length === 1;
  document.body.append(make("header", {}, [title, chooser, about, links]), main);
  show();
}

start();
