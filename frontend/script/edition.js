// Fetches the edition of the page that the address needs, and later perhaps the full one, which takes over
// when it arrives. See frontend/src/edition.rs.
{
  /** The first edition has the code of these games. */
  const LIGHT = ['connect4', 'tictactoe', 'othello'];
  /** Each of these has an edition of its own. */
  const SINGLE = ['chess', 'liars-dice', 'worm'];
  const ONLY_IN_FULL = ['air-hockey', 'telephone'];

  /** @type {Promise<void> | undefined} */
  let fetching;
  let failures = 0;

  /** @param {string} script @param {string} wasm */
  async function run(script, wasm) {
    const [edition, response] = await Promise.all([import(script), fetch(wasm)]);
    await edition.default({ module_or_path: response });
  }

  async function runFull() {
    try {
      // A browser remembers that a module failed to load, so each new try needs an address of its own.
      await run(`./stringphone-full.js${failures ? `?${failures}` : ''}`, 'stringphone-full_bg.wasm');
    } catch (error) {
      failures += 1;
      fetching = undefined;
      throw error;
    }
  }

  const fetchFullEdition = () => (fetching ??= runFull());

  /** Trunk calls this with the light edition's files. @param {string} script @param {string} wasm */
  function startPage(script, wasm) {
    const query = new URLSearchParams(location.search);
    const game = document.querySelector('meta[name=game]')?.getAttribute('content') ?? query.get('new') ?? query.get('quick') ?? query.get('replay') ?? '';
    const runLight = () => run(script, wasm);
    const needsFull = ONLY_IN_FULL.includes(game) || ['local', 'host', 'tv', 'lab', 'dev', 'open', 'on'].some((key) => query.has(key));
    // The light edition knows what to say when another cannot be fetched.
    if (needsFull) {
      fetchFullEdition().catch(runLight);
    } else if (SINGLE.includes(game)) {
      run(`./stringphone-${game}.js`, `stringphone-${game}_bg.wasm`).catch(fetchFullEdition).catch(runLight);
    } else {
      runLight();
    }
    callEarly(needsFull ? [...LIGHT, ...SINGLE, ...ONLY_IN_FULL] : SINGLE.includes(game) ? [game] : LIGHT);
  }

  Object.assign(window, { fetchFullEdition, startPage });
}
