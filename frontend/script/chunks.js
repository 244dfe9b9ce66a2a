// Fetches the chunks of a split page. scripts/splitter adds a line that exports a loader for each.
// @ts-expect-error The build writes this file.
import { initSync as program } from './stringphone-page.js';

/** A module may be in several chunks, and starting it twice would reset its data. @type {Map<string, Promise<unknown>>} */
const started = new Map();

/** @param {string} chunk @param {string[]} modules */
async function load(chunk, modules) {
  const file = await WebAssembly.compileStreaming(fetch(new URL(`${chunk}.chunk.wasm`, import.meta.url)));
  for (const name of modules.filter((module) => !started.has(module))) {
    started.set(name, WebAssembly.instantiate(WebAssembly.Module.customSections(file, name)[0], { __wasm_split: program() }));
  }
  await Promise.all(modules.map((name) => started.get(name)));
}

/** wasm_split_helpers calls a loader with a function's index and its argument. @param {string} chunk @param {string[]} modules */
export const loader = (chunk, modules) => (/** @type {number} */ callback, /** @type {number} */ argument) =>
  load(chunk, modules)
    .then(() => true, (error) => (console.warn(error), false))
    .then((hasLoaded) => program().__indirect_function_table.get(callback)(argument, hasLoaded));
