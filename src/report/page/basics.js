"use strict";
// Elements, numbers and names. Text from a report only ever becomes a text node or a property.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function make(tag, attributes = {}, children = []) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}

/** @param {string} text */
const note = (text) => make("p", { class: "note" }, [text]);
const INTEGER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
/** @param {number} value */
const integer = (value) => INTEGER.format(value);
/** @param {number} value */
const percent = (value) => (value > 0 && value < 0.05 ? "<0.1%" : `${value.toFixed(1)}%`);
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${integer(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {Change} change */
const saving = (change) => change.bytes_before - change.bytes_after;
/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @param {Place} place */
const position = (place) => place.file + (place.line ? `:${place.line}` : "");
/** @type {<T>(items: T[], value: (item: T) => number) => number} */
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @type {Map<string, string[]>} */
const NAMES = new Map();
/** @param {string} symbol */
const briefName = (symbol) => (NAMES.get(symbol) || [symbol])[0];
/** @param {string} symbol */
const signature = (symbol) => (NAMES.get(symbol) || [symbol, symbol])[1];

/** @param {string} symbol */
const nameElement = (symbol) => make("code", { title: signature(symbol) }, [briefName(symbol)]);

/** @type {(id: string, title: string, children: Child[]) => HTMLElement} */
const section = (id, title, children) =>
  make("section", { id, "data-title": title }, [make("h2", {}, [title]), ...children]);
