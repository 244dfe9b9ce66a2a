// Lists all text and all controls that are clipped, overlapped or off screen. A name may be cut short.
(() => {
  const SLACK = 1.5;
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getTiming().iterations === Infinity) animation.cancel();
    else animation.finish();
  }
  const root = document.querySelector('dialog[open]') ?? document.body;
  /** @type {Set<string>} */
  const faults = new Set();

  /** Cuts a box down to what its scrolling and shortening ancestors show. @param {Element} element @param {DOMRect} box @param {string} label */
  function shown(element, box, label) {
    let { left, right, top, bottom } = box;
    let scrolls = false;
    for (let part = /** @type {Element | null} */ (element); part && part !== document.body; part = part.parentElement) {
      const style = getComputedStyle(part);
      if (style.overflow === 'visible' || style.display === 'inline') continue;
      const frame = part.getBoundingClientRect();
      const isShortened = part.matches('.name, .bar h1, .bubble span, .move-list, .move-list bdi');
      scrolls ||= style.overflowY === 'auto';
      const isCutAcross = left < frame.left - SLACK || right > frame.right + SLACK;
      const isCutDown = top < frame.top - 3 || bottom > frame.bottom + 3;
      if (!isShortened && (isCutAcross || (isCutDown && !scrolls))) faults.add(`clipped: ${label}`);
      if (part.matches('.name') && frame.width < Math.min(box.width - 1, 12)) faults.add(`squeezed out: ${label}`);
      [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
      [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
      if (part === root) break;
    }
    const pageScrolls = document.documentElement.scrollHeight > innerHeight && root === document.body;
    const isOff = left < -SLACK || right > document.documentElement.clientWidth + SLACK || (!pageScrolls && (top < -3 || bottom > innerHeight + 3));
    if (bottom > top && isOff) faults.add(`off screen: ${label}`);
    return { element, label, left, right, top, bottom };
  }

  /** @param {Element} element */
  const counts = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest('.unseen, style, .curtain, .hockey strong, .wire, .trips') &&
    getComputedStyle(element.closest('.status') ?? element).clipPath !== 'inset(50%)';
  const items = [...root.querySelectorAll('button, input, a, .clock, canvas, .qr')]
    .filter(counts)
    .map((element) => shown(element, element.getBoundingClientRect(), element.ariaLabel ?? (element.textContent || element.tagName)));
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [range, element, label] = [new Range(), texts.currentNode.parentElement, texts.currentNode.textContent?.trim()];
    range.selectNodeContents(texts.currentNode);
    for (const box of element && label && counts(element) ? range.getClientRects() : []) {
      const item = shown(/** @type {Element} */ (element), box, String(label));
      const frame = element?.closest('button')?.getBoundingClientRect();
      if (frame && !element?.matches('.count') && (item.left < frame.left - SLACK || item.right > frame.right + SLACK)) faults.add(`spills: ${label}`);
      // The box of a line of text is taller than its letters.
      items.push({ ...item, top: item.top + box.height / 5, bottom: item.bottom - box.height / 5 });
    }
  }

  // A chat bubble passes in a few seconds, and may cover anything but a clock or the board.
  /** @param {Element} one @param {Element} other */
  const mayCover = (one, other) => one.contains(other) || (one.closest('.bubble, .toast') && !other.closest('.clock, .stage'));
  for (const [index, one] of items.entries()) {
    for (const other of items.slice(index + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > SLACK && down > SLACK && !mayCover(one.element, other.element) && !mayCover(other.element, one.element)) {
        faults.add(`overlap: ${one.label} and ${other.label}`);
      }
    }
  }
  const board = root.querySelector('.squares, .columns, canvas')?.getBoundingClientRect();
  if (board && board.width < 130) faults.add(`the board is ${Math.round(board.width)} px wide`);
  return [...faults];
})()
