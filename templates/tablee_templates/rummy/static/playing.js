// A card that fits on a meld is not discarded at once: a sheet asks where it goes.

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-card][data-open]");
  if (!key) return;
  const sheet = document.getElementById(key.dataset.open);
  const { card } = key.dataset;
  for (const input of sheet.querySelectorAll("input")) input.value = card;
  for (const place of sheet.querySelectorAll("[data-takes]")) {
    place.hidden = !place.dataset.takes.split(" ").includes(card);
  }
  for (const spot of sheet.querySelectorAll(".spot")) {
    spot.replaceChildren(key.querySelector(".pc").cloneNode(true));
  }
});
