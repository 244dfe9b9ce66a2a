// Fetches the full edition of the page, which takes over when it arrives. See frontend/src/edition.rs.
{
  /** @type {Promise<void> | undefined} */
  let fetching;
  let failures = 0;

  async function start() {
    // A browser remembers that a module failed to load, so each new try needs an address of its own.
    const address = `./stringphone-full.js${failures ? `?${failures}` : ''}`;
    try {
      const [edition, wasm] = await Promise.all([import(address), fetch('stringphone-full_bg.wasm')]);
      await edition.default({ module_or_path: wasm });
    } catch (error) {
      failures += 1;
      fetching = undefined;
      throw error;
    }
  }

  Object.assign(window, { fetchFullEdition: () => (fetching ??= start()) });
}
