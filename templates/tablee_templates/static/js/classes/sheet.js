// A tally sheet keeps its ticks in step with its marks, so that it shows what will be saved.

const form = document.getElementById("sheet");
const another = document.getElementById("another");
const noWinner = document.getElementById("no-winner");
const lines = [...form.querySelectorAll("tbody tr")];

const played = (line) => line.querySelector('[name="pupils[]"]');
const won = (line) => line.querySelector('[name="winners[]"]');
const laid = (line) => Number(line.querySelector('[name^="families."]').value) || 0;

/** Where the sheet cannot tell who won, the teacher says so, or that nobody did. */
function requireWinner(changed) {
  if (changed === noWinner && noWinner.checked) {
    for (const line of lines) won(line).checked = false;
  }
  const named = lines.some((line) => won(line).checked);
  if (named) noWinner.checked = false;
  noWinner.setCustomValidity(named || noWinner.checked ? "" : noWinner.dataset.needed);
}

/** Where families are counted, they name the winner. A settled tie stays so while it lasts. */
function followFamilies(changed) {
  const most = Math.max(...lines.map(laid));
  const leads = (line) => most > 0 && laid(line) === most;
  const newLeaders = changed && lines.some((line) => won(line).disabled === leads(line));
  const retick = newLeaders || !lines.some((line) => won(line).checked);
  for (const line of lines) {
    won(line).disabled = !leads(line);
    if (retick) won(line).checked = leads(line);
  }
  document.getElementById("tie").hidden = lines.filter((line) => won(line).checked).length < 2;
  document.getElementById("total").value = lines.reduce((sum, line) => sum + laid(line), 0);
}

function addLine() {
  const line = document.getElementById(`line-${another.value}`);
  another.selectedOptions[0].remove();
  another.value = "";
  line.hidden = false;
  played(line).checked = true;
  line.querySelector("td > input").focus();
}

const followMarks = noWinner ? requireWinner : followFamilies;

form.addEventListener("input", ({ target }) => {
  const line = target.closest("tbody tr");
  const marked = target.type === "checkbox" ? target.checked : !/^\s*0?\s*$/.test(target.value);
  if (line && marked) played(line).checked = true;
  followMarks(target);
});
another?.addEventListener("change", addLine);
followMarks(null);
