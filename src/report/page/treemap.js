// The code as a treemap on a canvas: a box for each file, and in it a tile for each function.
const HEAT_COLORS = [[58, 76, 112], [84, 104, 160], [168, 112, 150], [238, 132, 82], [255, 214, 102]];
/** The colours span shares of the run from 10^-4 to 10^-0.5. */
const COLDEST = -4;
const HOTTEST = -0.5;
const CAPTION_HEIGHT = 16;
const LINE_HEIGHT = 13;
const MOST_LABEL_LINES = 3;
/** In square pixels. Smaller tiles are drawn as one. */
const SMALLEST_TILE = 24;

/** @param {number} share */
const heatOf = (share) =>
  (share > 0 ? Math.min(Math.max((Math.log10(share) - COLDEST) / (HOTTEST - COLDEST), 0), 1) : 0);

/** @param {number} heat from 0 to 1 */
function heatColor(heat) {
  const at = heat * (HEAT_COLORS.length - 1);
  const low = Math.min(Math.floor(at), HEAT_COLORS.length - 2);
  return `rgb(${HEAT_COLORS[low].map((part, i) => Math.round(part + (HEAT_COLORS[low + 1][i] - part) * (at - low)))})`;
}

/** @type {(label: string, functions: Code[]) => Tile} */
const tileOf = (label, functions) => ({
  label, functions, bytes: sum(functions, (code) => code.bytes), cost: sum(functions, (code) => code.cost),
});

/**
 * The squarified layout of Bruls, Huizing and van Wijk. Takes the largest tile first.
 * @param {Tile[]} all
 * @param {Box} box
 */
function layOut(all, box) {
  let { x, y, width, height } = box;
  /** @type {{tile: Tile, box: Box}[]} */
  const placed = [];
  if (width <= 0 || height <= 0) return placed;
  const scale = width * height / sum(all, (tile) => tile.bytes);
  const tiles = all.filter((tile) => tile.bytes * scale >= SMALLEST_TILE);
  const rest = all.slice(tiles.length);
  if (rest.length) tiles.push(rest.length > 1 ? tileOf("", rest.flatMap((tile) => tile.functions)) : rest[0]);
  for (let first = 0, end = 0; first < tiles.length; first = end) {
    const side = Math.min(width, height);
    let area = 0;
    for (let worst = Infinity; end < tiles.length; end++) {
      const next = tiles[end].bytes * scale;
      const square = ((area + next) / side) ** 2;
      const ratio = Math.max(tiles[first].bytes * scale / square, square / next);
      if (ratio > worst) break;
      worst = ratio;
      area += next;
    }
    const depth = area / side;
    const isColumn = width >= height;
    let offset = 0;
    for (const tile of tiles.slice(first, end)) {
      const length = tile.bytes * scale / depth;
      placed.push({ tile, box: isColumn ? { x, y: y + offset, width: depth, height: length }
        : { x: x + offset, y, width: length, height: depth } });
      offset += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return placed;
}

/** @param {Code[]} functions */
function groupByFile(functions) {
  /** @type {Map<string, Code[]>} */
  const files = new Map();
  for (const code of functions.filter((item) => item.bytes > 0).sort((a, b) => b.bytes - a.bytes)) {
    const list = files.get(code.file) || [];
    list.push(code);
    files.set(code.file, list);
  }
  return [...files].map(([file, list]) => tileOf(baseName(file) || "shared or generated", list))
    .sort((a, b) => b.bytes - a.bytes);
}

/**
 * Into lines of `room` characters, broken between words where it can be.
 * @type {(text: string, room: number) => string[]}
 */
const wrap = (text, room) =>
  text.match(new RegExp(`.{1,${room}}$|.{2,${room}}(?<=[a-z]_| |[a-z](?=[A-Z.<]))|.{${room}}`, "gu")) || [];

/**
 * A name's scope gets a line of its own, or is left out: the rest says more.
 * @type {(text: string, room: number, count: number) => string[]}
 */
function labelLines(text, room, count) {
  const [, scope, name] = text.length > room && /^(.*::)([^:>]+(?:<.*)?)$/.exec(text) || ["", "", text];
  const lines = wrap(name, room);
  if (scope && scope.length <= room && lines.length < count) return [scope, ...lines];
  if (lines.length <= count) return lines;
  return [...lines.slice(0, count - 1), `${lines.slice(count - 1).join("").slice(0, room - 1).replace(/…$/, "")}…`];
}

/** @type {(pen: CanvasRenderingContext2D, text: string, box: Box, color: string) => void} */
function drawLabel(pen, text, box, color) {
  const room = Math.floor((box.width - 6) / pen.measureText("m").width);
  if (room < 6) return;
  const count = room < 8 ? 1 : Math.min(Math.floor((box.height - 3) / LINE_HEIGHT), MOST_LABEL_LINES);
  pen.fillStyle = color;
  labelLines(text, room, count).forEach((line, i) => pen.fillText(line, box.x + 3, box.y + (i + 1) * LINE_HEIGHT - 1));
}

/**
 * @param {Code[]} functions
 * @param {(cost: number) => number} shareOf
 * @param {(code: Code) => void} onPick
 */
function createTreemap(functions, shareOf, onPick) {
  const canvas = make("canvas",
    { role: "img", "aria-label": "Map of the code. The table below lists the same functions." });
  const outline = make("div", { class: "outline", hidden: "" });
  const zoomButton = make("button", { class: "action" }, ["Zoom to file"]);
  const hint = make("span", { class: "hint" }, ["Click a function for details, or a file's name to zoom."]);
  /** @type {{tile: Tile, box: Box, isCaption?: boolean}[]} */
  let targets = [];
  let shown = functions;
  let selected = functions[0];

  function mark() {
    const target = targets.find((item) => !item.isCaption && item.tile.functions.includes(selected));
    outline.hidden = !target;
    if (!target) return;
    const { x, y, width, height } = target.box;
    Object.assign(outline.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @type {(pen: CanvasRenderingContext2D, file: Tile, box: Box) => void} */
  function drawFile(pen, file, box) {
    const caption = file.label && box.height > 3 * CAPTION_HEIGHT && box.width > 50 ? CAPTION_HEIGHT : 0;
    if (caption) {
      drawLabel(pen, file.label, { ...box, height: caption }, getComputedStyle(canvas).color);
      targets.push({ tile: file, box: { ...box, height: caption }, isCaption: true });
    }
    const inner = { x: box.x + 1, y: box.y + caption + 1, width: box.width - 2, height: box.height - caption - 2 };
    const tiles = file.label ? file.functions.map((code) => tileOf(code.name, [code])) : [file];
    for (const target of layOut(tiles, inner)) {
      // A heap of small functions shows its hottest, which must not get lost.
      const heat = heatOf(shareOf(target.tile.functions.reduce((most, code) => Math.max(most, code.cost), 0)));
      const { x, y, width, height } = target.box;
      pen.fillStyle = heatColor(heat);
      pen.fillRect(x, y, Math.max(width - 0.7, 0.5), Math.max(height - 0.7, 0.5));
      if (height > CAPTION_HEIGHT && width > 40)
        drawLabel(pen, labelOf(target.tile), target.box, heat > 0.5 ? "#16130f" : "#fff");
      targets.push(target);
    }
  }

  /** @param {Tile} tile */
  const labelOf = (tile) => (tile.label ? briefName(tile.label) : counted(tile.functions.length, "small function"));

  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px ui-monospace, monospace";
    targets = [];
    for (const { tile, box } of layOut(groupByFile(shown), { x: 0, y: 0, width, height })) drawFile(pen, tile, box);
    mark();
  }

  /** @param {Code[]} to */
  function zoom(to) {
    shown = to;
    zoomButton.textContent = shown === functions ? "Zoom to file" : "Show all files";
    draw();
  }

  /** @param {MouseEvent} event */
  const targetAt = ({ offsetX: x, offsetY: y }) =>
    targets.find(({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
  canvas.onmousemove = (event) => {
    const target = targetAt(event);
    if (!target) return;
    const { tile } = target;
    hint.textContent = `${integer(tile.bytes)} bytes · ${percent(100 * shareOf(tile.cost))} · ${labelOf(tile)}`;
  };
  canvas.onclick = (event) => {
    const target = targetAt(event);
    if (target && (target.isCaption || target.tile.functions.length > 1)) zoom(target.tile.functions);
    else if (target) onPick(target.tile.functions[0]);
  };
  zoomButton.onclick = () =>
    zoom(shown === functions ? functions.filter((code) => code.file === selected.file) : functions);
  new ResizeObserver(draw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

  const scale = make("span", { class: "scale" });
  scale.style.background = `linear-gradient(to right, ${HEAT_COLORS.map((color) => `rgb(${color})`)})`;
  const legend = make("span", { class: "legend" }, ["≤ 0.01%", scale, "≥ 30% of the run"]);
  return {
    element: make("div", {}, [
      make("div", { class: "map" }, [canvas, outline]),
      make("div", { class: "tools" }, [zoomButton, hint, legend])]),
    /** @param {Code} code */
    select(code) {
      selected = code;
      if (shown.includes(code)) mark();
      else zoom(functions);
    },
  };
}
