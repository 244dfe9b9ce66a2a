// Says at once if this browser is too old. It must run in those, so it is written as JavaScript was in 2009.
(function () {
  try {
    // Safari has had lookbehind since 16.4, along with all else that the page needs.
    if (window.WebAssembly && new RegExp('(?<=a)').source && CSS.supports('container-type', 'size') && CSS.supports('selector(:has(a))')) return;
  } catch (error) {
    console.warn(error);
  }
  var advice = /[?&]tv/.test(location.search) || /TV|Tizen|Web0S|AFT|CrKey/.test(navigator.userAgent)
    ? 'Connect a laptop to this TV, or cast a tab to it, and open this link there.'
    : 'Update it, or open this link on another device.';
  /** @type {HTMLElement} */ (document.getElementById('app')).outerHTML = '<main class="notice" style="font-size:24px;max-width:30em"><h1>This browser is too old</h1><p role="status">' +
    advice + '</p><p>The games need Chrome 105, Firefox 121 or iOS 16.4, or a later one.</p></main>';
})();
