// The pencil beside a round on the score sheet opens the correction of that round.

document.addEventListener("opened", ({ detail: button }) => {
  const round = button?.dataset.mends;
  if (!round) return;
  const correction = document.getElementById("mending");
  const rounds = correction.querySelector("select");
  correction.open = true;
  rounds.value = round;
  rounds.dispatchEvent(new Event("change", { bubbles: true }));
});
