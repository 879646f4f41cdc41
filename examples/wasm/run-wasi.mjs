// Runs a WASI program with the current folder open: node --no-warnings run-wasi.mjs FILE [ARG...]
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
// Under its full name too, which is how -ftailor-generate=DIR asks for it.
const preopens = { ".": ".", [process.cwd()]: "." };
const wasi = new WASI({ version: "preview1", args, preopens, returnOnExit: true });
const module = new WebAssembly.Module(readFileSync(args[0]));
const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
process.exitCode = wasi.start(instance);
