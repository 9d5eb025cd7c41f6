// Starts main.js, or says that the browser is too old. Old browsers must parse this, so it is ES5.

(function () {
  "use strict";

  var TOO_OLD =
    "This browser is too old for this page, or has WebAssembly turned off. " +
    "Update it, or open the page in a current Chrome, Edge, Firefox or Safari.";

  var notice = /** @type {HTMLElement} */ (document.getElementById("cannot-run"));
  var why = /** @type {HTMLElement} */ (document.getElementById("cannot-run-why"));

  function hasWhatItNeeds() {
    try {
      return (
        HTMLScriptElement.supports("importmap") &&
        "Worker" in window &&
        "DecompressionStream" in window &&
        "HTMLDialogElement" in window &&
        "Tag" in WebAssembly
      );
      // eslint-disable-next-line no-unused-vars -- ES5 needs the name.
    } catch (error) {
      return false;
    }
  }

  function sayTooOld() {
    why.textContent = TOO_OLD;
    document.body.insertBefore(notice, document.body.firstChild);
  }

  /** @param {ErrorEvent} event */
  function watchForNewSyntax(event) {
    if (event.error instanceof SyntaxError) sayTooOld();
  }

  if (!hasWhatItNeeds()) return sayTooOld();
  document.body.removeChild(notice);

  // Added by a script, a module runs at once, while the megabytes below are still arriving.
  var main = document.createElement("script");
  main.type = "module";
  main.src = "data:text/javascript," + encodeURIComponent('import "#main.js";');
  window.addEventListener("error", watchForNewSyntax);
  main.onload = function () {
    window.removeEventListener("error", watchForNewSyntax);
  };
  document.body.appendChild(main);
})();
