// Specializations, with their values and their source.

/** @type {(caption: string, children: Child[]) => HTMLElement} */
const figure = (caption, children) => make("figure", {}, [make("figcaption", {}, [caption]), ...children]);

/** @type {(label: Child, share: number, isCopied: boolean) => HTMLElement} */
function barElement(label, share, isCopied) {
  const fill = make("span");
  fill.style.width = `${100 * share}%`;
  return make("div", { class: isCopied ? "bar copied" : "bar" }, [
    make("span", {}, [label]),
    make("span", { class: "track" }, [fill]),
    make("span", {}, [percent(100 * share) + (isCopied ? " ✓" : "")]),
  ]);
}

/** @type {(histogram: Histogram, item: Specialization) => HTMLElement} */
function histogramElement({ operand, values }, item) {
  const copied = item.variants.flatMap((variant) => variant.values).filter((value) => value.operand === operand);
  const bars = values.map(({ value, share }) =>
    barElement(nameElement(value), share, copied.some((copy) => copy.value === value)));
  const rest = 1 - sum(values, (value) => value.share);
  if (rest >= 0.001) bars.push(barElement("others", rest, false));
  return figure(`Values of ${operand} in training`, bars);
}

/** @param {Specialization} item */
function sourceElement(item) {
  const lines = item.source.map(([number, text]) =>
    make("div", { class: number === item.line ? "here" : "" }, [make("span", {}, [`${number}`]), text]));
  const lack = item.line ? "The file could not be read; give its folder with --source."
    : "Compile with -g to see the line.";
  return figure(position(item), [lines.length ? make("pre", { tabindex: "0" }, lines) : note(lack)]);
}

/** @param {Specialization} item */
function describeSpecialization(item) {
  const copies = item.variants.map((variant) => make("li", {}, [
    make("code", {}, [variant.values.map(({ operand, value }) => `${operand} = ${briefName(value)}`).join(", ")]),
    ` (${percent(100 * variant.share)})`]));
  const ran = `Ran ${counted(item.executions, "time")} in training, for ${percent(item.work_percent)} of all work. `;
  return [
    make("h3", {}, [nameElement(item.function), ...(item.caller ? [" called from ", nameElement(item.caller)] : [])]),
    note((item.executions ? ran : "") +
      `Estimated to save ${percent(item.expected_gain_percent)} of all work, for ${integer(item.added_bytes)} bytes.`),
    make("div", { class: "halves" }, [
      make("div", {}, [...item.histograms.map((histogram) => histogramElement(histogram, item)),
        figure("Copies made (✓), and their share of the executions", [make("ul", {}, copies)])]),
      sourceElement(item)]),
  ];
}

/** @param {Specialization[]} items */
const createSpecializations = (items) => createBrowser("specialization", items, [
  nameColumn("Function", (item) => item.function),
  PLACE_COLUMN,
  { title: "Kind", value: (item) => item.kind },
  { title: "Copies", value: (item) => item.variants.length },
  { title: "Bytes added", value: (item) => item.added_bytes },
  percentColumn("Est. gain", (item) => item.expected_gain_percent),
], describeSpecialization, (item) => signature(item.caller));
