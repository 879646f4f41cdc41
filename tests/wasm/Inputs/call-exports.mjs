// Calls each function that a module exports with 5, in the order of their names.
import { readFileSync } from "node:fs";

const host = {
    twice: (number) => 2 * number,
    negate: (number) => -number,
    wrap: (number) => ({ number }),
    unwrap: (object) => object.number,
};
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const { exports } = new WebAssembly.Instance(module, { host });
for (const name of Object.keys(exports).sort())
    if (typeof exports[name] === "function") {
        try {
            console.log(name, exports[name](5));
        } catch (error) {
            console.log(name, "throws", error.constructor.name);
        }
    }
