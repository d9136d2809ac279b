// Every page works without this file.

// While news is still arriving the list redraws itself, but never under someone who is reading it.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const list = event.detail.target;
  if (list.querySelector(".card") && (scrollY > 40 || list.querySelector("a:hover, :focus"))) {
    event.detail.shouldSwap = false;
  }
});

// A picture that the publisher no longer serves leaves no hole.
const hidePicture = (picture) => ((picture.closest("figure") ?? picture).hidden = true);
document.addEventListener("error", (event) => event.target.matches("img") && hidePicture(event.target), true);
for (const picture of document.images) {
  if (picture.complete && picture.currentSrc && !picture.naturalWidth) hidePicture(picture);
}

// On a phone the topics scroll sideways.
document.querySelector(".topics [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

// A second click while a form is on its way would send it twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 10_000);
});
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));
