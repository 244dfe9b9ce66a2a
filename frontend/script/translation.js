// A browser's translator swaps each text node for a `font` element, behind the back of Yew, which goes
// on using the text node. So that node is put back, empty, and the translation lasts until it changes.
{
  /** @type {WeakMap<Node, Element>} */
  const translations = new WeakMap();

  const observer = new MutationObserver((records) => {
    const added = records.flatMap((record) => [...record.addedNodes]);
    const fonts = /** @type {Element[]} */ (added.filter((node) => node.nodeName === 'FONT'));
    for (const { type, target, removedNodes } of records) {
      for (const text of type === 'characterData' ? [target] : removedNodes) {
        translations.get(text)?.remove();
        translations.delete(text);
        const index = fonts.findIndex((font) => font.parentNode === target);
        if (text instanceof Text && index >= 0) {
          const [font] = fonts.splice(index, 1);
          text.data = '';
          font.before(text);
          translations.set(text, font);
        }
      }
    }
    observer.takeRecords();
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}
