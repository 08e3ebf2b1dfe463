// Says why the page cannot start. It is ES5 and stands alone, so that any browser can run it.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none
// biome-ignore-all lint/style/useTemplate: ES5 has none
// biome-ignore-all lint/complexity/useOptionalChain: ES5 has none
(function () {
  var root = document.documentElement;
  var pause = 2000;

  function show() {
    var reason = root.getAttribute("data-unfit");
    if (!reason || !document.getElementById("boot")) return;
    document.getElementById("boot-waiting").setAttribute("hidden", "");
    document.getElementById("boot-" + reason).removeAttribute("hidden");
    document.getElementById("boot-again").onclick = function () {
      location.reload();
    };
  }

  /** The first reason is the cause of any later one. */
  function refuse(reason) {
    if (!root.hasAttribute("data-unfit")) root.setAttribute("data-unfit", reason);
    show();
  }

  /** A reload with no network would swap this page for the browser's error. */
  function reloadOnceServed(address) {
    var probe = new XMLHttpRequest();
    probe.onloadend = function () {
      if (probe.status === 200 && /script|css/.test(probe.getResponseHeader("Content-Type")))
        location.reload();
      else reloadOnceServed(address);
    };
    probe.open("GET", address);
    probe.timeout = 60000;
    pause = Math.min(1.5 * pause, 20000);
    setTimeout(probe.send.bind(probe, null), pause * (0.5 + Math.random() / 2));
  }

  function onError(event) {
    var file = event.target.src || event.target.href;
    var hasStarted = document.readyState !== "loading" && !document.getElementById("boot");
    // Extensions and chat apps add scripts of their own.
    if (hasStarted || !/\/assets\/[^/]+\.(js|css)$/.test(file || event.filename)) return;
    if (file && !root.hasAttribute("data-unfit")) reloadOnceServed(file);
    refuse(file ? "lost" : "old");
  }

  // The newest things that the page cannot do without: Chrome 85, Firefox 79 and Safari 14.
  var isRecent =
    "noModule" in document.createElement("script") &&
    window.Promise &&
    Promise.any &&
    Promise.allSettled &&
    "".replaceAll &&
    [].flatMap &&
    Object.fromEntries &&
    window.BigInt &&
    window.ResizeObserver &&
    window.AbortController &&
    window.fetch;

  if (!isRecent) refuse("old");
  document.addEventListener("readystatechange", show);
  window.addEventListener("error", onError, true);
})();
