// Has the static site cached for use offline. Under `firefly edit`, whose address has a token,
// the page is of no use without its server.
if (isSecureContext && !new URLSearchParams(location.search).has("token")) {
  addEventListener("load", () => {
    // The editor works without it, in browsers that have none or refuse.
    if ("serviceWorker" in navigator)
      navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  });
}
