// The pencil beside a round on the score sheet opens the correction of that round.

document.addEventListener("click", ({ target }) => {
  const round = target.closest("[data-mends]")?.dataset.mends;
  if (!round) return;
  const mending = document.getElementById("mending");
  const rounds = mending.querySelector("select");
  mending.open = true;
  rounds.value = round;
  rounds.dispatchEvent(new Event("change", { bubbles: true }));
});
