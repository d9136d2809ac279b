// Starts the service worker, and tells it whenever what is saved, or who is signed in, may have changed.
{
  const workers = navigator.serviceWorker; // only on https and localhost
  const { worker } = document.currentScript.dataset;
  const sync = async () => (await workers.getRegistration())?.active?.postMessage("sync");

  if (workers) {
    if (worker) workers.register(worker).catch((error) => console.info("No offline reading:", error));
    workers.ready.then(sync);
    workers.addEventListener("controllerchange", sync);
    addEventListener("online", sync);
    document.body.addEventListener("marked", sync);
  }

  // In a copy, "2 hours ago" has long stopped being true.
  if (document.getElementById("offline-copy")) {
    for (const time of document.querySelectorAll("time[title]")) time.textContent = time.title;
  }

  // It is for dragging to the bookmarks bar.
  document.getElementById("bookmarklet")?.addEventListener("click", (event) => event.preventDefault());
}
