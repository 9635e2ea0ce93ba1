// Starts the page, or says why it cannot. Any browser must be able to read this file, so it is ES5.

(function () {
  // Every browser that has these also has all else that the page uses.
  var isModern = "HTMLDialogElement" in window && "structuredClone" in window && "at" in Array.prototype;
  var isIncomplete = false;

  /** @param {string} id */
  function reveal(id) {
    var element = document.getElementById(id);
    if (element) element.removeAttribute("hidden");
  }

  /** @param {string} reason the id of its paragraph */
  function giveUp(reason) {
    reveal("no-app");
    reveal(reason);
  }

  /** @param {Event} event */
  function noteMissingStyle(event) {
    if (event.target instanceof HTMLLinkElement && event.target.rel === "stylesheet") isIncomplete = true;
  }

  /** @param {Event} event */
  function loadAgain(event) {
    event.preventDefault();
    location.reload();
  }

  function start() {
    var link = document.getElementById("load-again");
    if (link) link.addEventListener("click", loadAgain);
    if (!isModern) return giveUp("too-old");
    if (isIncomplete) return giveUp("not-loaded");
    var script = document.createElement("script");
    script.type = "module";
    var app = document.getElementById("app");
    script.src = (app && app.getAttribute("data-module")) || "main.js";
    script.addEventListener("error", function () {
      giveUp("not-loaded");
    });
    document.head.appendChild(script);
  }

  window.addEventListener("error", noteMissingStyle, true);
  window.addEventListener("load", start);
})();
