// Starts the worker in which computer players think, and tells the page if its wasm does not arrive.
addEventListener('unhandledrejection', () => postMessage(false));
importScripts('stringphone-bots_loader.js');
