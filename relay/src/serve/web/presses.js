// Gives a couch game the presses on its players' phones, as key events or as standard gamepads.
(() => {
  /** @typedef {{ code: string, key: string, keyCode: number }} Key */
  /** @typedef {{ isDown: boolean, steps: boolean[], isResting: boolean }} Control */
  /** @type {{ controllers: { button: string, key: Key | null }[][], holders: (number | null)[] }} */
  let setup;
  try {
    setup = JSON.parse(window.name);
    if (!setup.controllers.length) return;
  } catch {
    return;
  }
  // A game may look at its keys only once a frame, or on a slower timer, so each change lasts for both.
  const REST_MS = 40;
  const MAX_STEPS = 128;
  const GAMEPAD = ['a', 'b', 'x', 'y', '', '', '', '', '', 'start', '', '', 'up', 'down', 'left', 'right', ''];

  const controllers = setup.controllers.map((bindings) =>
    bindings.map((binding) => ({ ...binding, isDown: false, steps: /** @type {Control['steps']} */ ([]), isResting: false })));
  const announced = new Set();
  let changedAt = 0;

  /** @param {string} type @param {Key} key */
  function sendKey(type, { code, key, keyCode }) {
    const focused = document.activeElement;
    const target = (focused === document.body ? document.querySelector('canvas') : null) ?? focused ?? document;
    const which = type === 'keypress' && key.length === 1 ? key.charCodeAt(0) : keyCode;
    const shiftKey = controllers.flat().some((control) => control.isDown && control.key?.key === 'Shift');
    const event = new KeyboardEvent(type, { code, key, shiftKey, view: window, bubbles: true, cancelable: true, composed: true });
    // Not every browser takes these old fields from the constructor.
    return target.dispatchEvent(Object.defineProperties(event, { keyCode: { value: which }, which: { value: which }, charCode: { value: type === 'keypress' ? which : 0 } }));
  }

  /** @param {number} index */
  function gamepad(index) {
    const value = (/** @type {string} */ name) => Number(controllers[index].some((control) => control.button === name && control.isDown));
    return {
      id: `Phone ${index + 1} (STANDARD GAMEPAD)`, index, connected: true, mapping: 'standard', timestamp: changedAt,
      axes: [value('right') - value('left'), value('down') - value('up'), 0, 0],
      buttons: GAMEPAD.map(value).map((amount) => ({ pressed: amount > 0, touched: amount > 0, value: amount })),
    };
  }

  /** @param {number} index @param {Control & { key: Key | null }} control */
  async function advance(index, control) {
    if (control.isResting || !control.steps.length) return;
    const { key } = control;
    Object.assign(control, { isDown: control.steps.shift(), isResting: true });
    changedAt = performance.now();
    if (!key && !announced.has(index)) {
      // A browser, too, announces a gamepad at its first press.
      announced.add(index);
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: gamepad(index) }));
    }
    // Two controllers may share a key, which is up only once both have let go.
    if (key && !controllers.flat().some((other) => other !== control && other.isDown && other.key?.code === key.code)) {
      const isTyped = sendKey(control.isDown ? 'keydown' : 'keyup', key) && control.isDown;
      if (isTyped && (key.key.length === 1 || key.key === 'Enter')) sendKey('keypress', key);
    }
    const frames = new Promise((done) => (document.hidden ? done(0) : requestAnimationFrame(() => requestAnimationFrame(done))));
    await Promise.all([frames, new Promise((done) => setTimeout(done, REST_MS))]);
    control.isResting = false;
    advance(index, control);
  }

  /** @param {number} index @param {string} button @param {boolean} isDown */
  function press(index, button, isDown) {
    const control = controllers[index].find((each) => each.button === button);
    if (!control || (control.steps.at(-1) ?? control.isDown) === isDown || (isDown && control.steps.length > MAX_STEPS)) return;
    control.steps.push(isDown);
    advance(index, control);
  }

  if (!controllers[0][0].key) {
    const real = navigator.getGamepads?.bind(navigator) ?? (() => []);
    const phones = () => controllers.map((_, index) => (setup.holders[index] || announced.has(index) ? gamepad(index) : null));
    // A real gamepad keeps its place until a phone takes it.
    Object.assign(navigator, { getGamepads: () => phones().map((phone, index) => phone ?? real()[index] ?? null) });
  }

  addEventListener('message', (event) => {
    const message = event.source === parent && typeof event.data === 'string' ? JSON.parse(event.data) : {};
    if (message.type === 'press') press(message.controller, message.button, message.down);
    if (message.type === 'setup') {
      const isPassedOn = (/** @type {number} */ index) => message.setup.holders[index] !== setup.holders[index];
      controllers.forEach((controls, index) => isPassedOn(index) && controls.forEach(({ button }) => press(index, button, false)));
      setup = message.setup;
    }
  });
})();
