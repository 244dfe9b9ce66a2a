// Finds the part of a couch game's page that has anything on it, so that the room can fit that to the screen.
// The opener's phone moves a pointer within it.
(() => {
  try {
    if (!JSON.parse(window.name).controllers.length) return;
  } catch {
    return;
  }
  const MEASURE_MS = 500;
  const MAX_NODES = 1000;
  const NOTHING = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  const arrow = document.createElement('div');
  arrow.style.cssText = 'position:fixed;z-index:2147483647;box-sizing:border-box;width:22px;height:22px;border:3px solid #2b2340;border-radius:0 50% 50%;background:#f9bd2f;pointer-events:none;opacity:0';

  // It only grows, or the picture would jump whenever something moves.
  let box = NOTHING;
  /** @type {{ clientX: number, clientY: number } | undefined} */
  let place;
  /** @type {Element | null} */
  let hovered = null;
  let buttons = 0;

  /** @param {Node} node */
  function paintedPart(node) {
    if (node instanceof Element) {
      const { backgroundColor, backgroundImage, borderTopStyle } = getComputedStyle(node);
      const isPainted = node.matches('canvas, img, svg, video, iframe') || backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || borderTopStyle !== 'none';
      return isPainted ? node.getBoundingClientRect() : undefined;
    }
    const range = new Range();
    range.selectNode(node);
    return node.textContent?.trim() ? range.getBoundingClientRect() : undefined;
  }

  function measure() {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let count = 0; count < MAX_NODES && walker.nextNode(); count++) {
      const part = paintedPart(walker.currentNode);
      if (!part?.width || !part.height || part.right <= 0 || part.bottom <= 0) continue;
      box = {
        left: Math.max(Math.min(box.left, part.left), 0),
        top: Math.max(Math.min(box.top, part.top), 0),
        right: Math.max(box.right, Math.min(part.right, Math.max(scrollWidth, innerWidth))),
        bottom: Math.max(box.bottom, Math.min(part.bottom, Math.max(scrollHeight, innerHeight))),
      };
    }
    if (box !== NOTHING) parent.postMessage([JSON.stringify({ type: 'painted', edges: [box.left, box.top, box.right, box.bottom] })], '*');
  }

  /** @param {EventTarget | null} target @param {string} kind */
  function send(target, kind) {
    const init = { ...place, buttons, view: window, bubbles: !/enter|leave/.test(kind), cancelable: true, composed: true };
    target?.dispatchEvent(new PointerEvent(`pointer${kind}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }));
    target?.dispatchEvent(new MouseEvent(`mouse${kind}`, init));
  }

  /** @param {number[]} by Thousandths of the width. */
  function move([x, y]) {
    const { left, top, right, bottom } = box === NOTHING ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight } : box;
    const { clientX, clientY } = place ?? { clientX: (left + right) / 2, clientY: (top + bottom) / 2 };
    const unit = (right - left) / 1000;
    place = { clientX: Math.min(Math.max(clientX + x * unit, left), right - 1), clientY: Math.min(Math.max(clientY + y * unit, top), bottom - 1) };
    Object.assign(arrow.style, { left: `${place.clientX}px`, top: `${place.clientY}px` });
    document.documentElement.append(arrow);
    arrow.getAnimations().forEach((fading) => fading.cancel());
    arrow.animate({ opacity: [1, 1, 1, 1, 0] }, 6000);
    const target = document.elementFromPoint(place.clientX, place.clientY);
    if (target !== hovered) {
      ['out', 'leave'].forEach((kind) => send(hovered, kind));
      ['over', 'enter'].forEach((kind) => send(target, kind));
    }
    send((hovered = target), 'move');
  }

  addEventListener('message', (event) => {
    const message = event.source === parent && typeof event.data === 'string' ? JSON.parse(event.data) : {};
    if (message.type === 'stroke') move(message.by);
    if (message.type !== 'click') return;
    move([0, 0]);
    buttons = Number(message.down);
    send(hovered, message.down ? 'down' : 'up');
    if (!message.down) hovered?.dispatchEvent(new MouseEvent('click', { ...place, detail: 1, view: window, bubbles: true, cancelable: true, composed: true }));
  });
  addEventListener('resize', () => (box = NOTHING));
  addEventListener('load', () => {
    // A real keyboard at the screen works without a click.
    window.focus();
    measure();
    setInterval(measure, MEASURE_MS);
  });
})();
