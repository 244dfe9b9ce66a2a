// Runs a page that was built with the feature "trace" in a browser's engine, and saves the lines that it gives.

import { readFileSync, writeFileSync } from 'node:fs';

const [program, output] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(program));
/** @type {Uint8Array[]} */
const lines = [];

/** @param {number} start @param {number} length */
function take(start, length) {
  lines.push(new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, start, length).slice());
}

/** @type {Record<string, Record<string, Function>>} */
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = name.includes('take_trace') ? take : () => { throw new Error(`The rules must not call the browser (${name})`); };
}
const { exports } = new WebAssembly.Instance(module, imports);
/** @type {Function} */ (exports.main)(0, 0);
writeFileSync(output, Buffer.concat(lines));
