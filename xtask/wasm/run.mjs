// Prints what one function of a WebAssembly module returns. The module is given no imports.
import { readFileSync } from "node:fs";

const [file, name] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(file));
console.log(String(instance.exports[name]()));
