// A tap acts only on a control that the player has had time to see. Two kinds of tap are dropped: the
// second half of a double tap, and a tap on a control that has only just appeared or changed.
// A control inside `data-repeats` is made to be tapped quickly. Keys and screen readers always pass.
{
  const DOUBLE_TAP_MS = 400;
  const DOUBLE_TAP_PX = 32;
  const TIME_TO_SEE_MS = 300;
  /** What changes this soon after a tap is that tap's own result, which the player expects. */
  const RESULT_MS = 100;

  /** @type {WeakMap<Node, number>} */
  const changedAt = new WeakMap();
  /** @type {{ x: number, y: number, at: number, repeater: Element | null } | undefined} */
  let lastTap;
  let press = { at: 0, isDropped: false };

  /** A board changes with every move, and a quick reply to one is meant. @param {Element} target */
  function isUnseen(target) {
    const control = target.closest('.stage') ? null : target.closest('button');
    for (let part = /** @type {Element | null} */ (control); part; part = part.parentElement) {
      if (press.at - (changedAt.get(part) ?? -Infinity) < TIME_TO_SEE_MS) return true;
    }
    return false;
  }

  /** @param {PointerEvent} event @param {Element} target */
  function isEcho(event, target) {
    if (!lastTap || !target.closest('button, a, summary, dialog') || target.closest('input')) return false;
    const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
    const isRepeat = lastTap.repeater?.contains(target);
    return !isRepeat && distance < DOUBLE_TAP_PX && press.at - lastTap.at < DOUBLE_TAP_MS;
  }

  addEventListener('pointerdown', (event) => {
    const target = /** @type {Element} */ (event.target);
    press = { at: event.timeStamp, isDropped: false };
    press.isDropped = isEcho(event, target) || isUnseen(target);
    if (press.isDropped) event.stopPropagation();
  }, true);

  addEventListener('pointerup', (event) => {
    const repeater = /** @type {Element} */ (event.target).closest('[data-repeats]');
    if (!press.isDropped) lastTap = { x: event.clientX, y: event.clientY, at: event.timeStamp, repeater };
  }, true);

  addEventListener('click', (event) => {
    if (event.detail > 0 && (press.isDropped || isUnseen(/** @type {Element} */ (event.target)))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  new MutationObserver((records) => {
    const now = performance.now();
    if (lastTap && now - lastTap.at < RESULT_MS) return;
    for (const { target, addedNodes } of records) {
      const button = (target instanceof Element ? target : target.parentElement)?.closest('button');
      // A whole new screen takes the place of no control that the player was aiming at.
      const isScreen = [...addedNodes].some((node) => ['MAIN', 'STYLE'].includes(node.nodeName) || (node instanceof Element && node.id === 'app'));
      for (const node of button ? [button] : isScreen ? [] : addedNodes) changedAt.set(node, now);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['aria-disabled'] });
}
