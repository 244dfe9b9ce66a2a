// Runs the program, as the page or as its worker. The page hears of a worker's failure as an `error` event.
// @ts-expect-error The build writes this file.
import init from './stringphone-page.js';

init({ module_or_path: new URL('stringphone-page_bg.wasm', import.meta.url) }).catch(reportError);
