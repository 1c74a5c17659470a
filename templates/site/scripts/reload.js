// Reloads a preview page when the book changes.

const version = document.currentScript?.dataset.version;
/** @type {EventSource | undefined} */
let changes;

// A browser allows few connections to one server, so a hidden tab gives its own up.
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource("/.changes");
  changes.onmessage = ({ data }) => data === version || location.reload();
}

document.addEventListener("visibilitychange", listen);
listen();
