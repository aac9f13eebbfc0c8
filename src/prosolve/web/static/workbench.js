// The optimisation tab.

import { EXAMPLES } from "./examples.js";
import { byId, element, fill, linesOf, onSubmit, post } from "./page.js";
import { showReading } from "./reading.js";

const ANSWERS = ["optimal", "infeasible", "unbounded"];
const reports = document.querySelectorAll("details[data-route]");

// The request whose result is on show, and the one that was sent last.
let shown, sent;

function solve(text) {
  const amounts = byId("amounts").value;
  const integer = amounts ? amounts === "whole" : null;
  const problem = (sent = { text, integer, best_guess: byId("best-guess").checked });
  return fill(byId("error"), async () => {
    try {
      const result = await (await post("solve", problem)).json();
      if (problem === sent) show(problem, result);
      return [];
    } catch (error) {
      if (problem === sent) byId("result").hidden = true;
      throw error;
    }
  });
}

function show(problem, result) {
  shown = problem;
  showReading(problem.text, result);
  byId("algebra").value = result.program ?? "";
  byId("editor").open = result.status === "unsure" && result.program !== null;
  byId("result").hidden = false;
  byId("tools").hidden = !ANSWERS.includes(result.status);
  for (const old of byId("tools").querySelectorAll("pre")) fill(old, async () => []);
  if (byId("tools").hidden) return;
  fill(byId("graph"), graph);
  reports.forEach(openReport);
}

async function graph() {
  const image = element("img", "");
  image.alt = "The constraints and the optimum, drawn";
  image.src = URL.createObjectURL(await (await post("plot/svg", shown)).blob());
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return [image];
}

function report(holder, route, more = {}) {
  fill(holder.querySelector("pre"), async () => [
    (await (await post(route, { ...shown, ...more })).json()).report,
  ]);
}

function openReport(details) {
  if (details.open) report(details, details.dataset.route);
}

async function download(route) {
  const link = element("a", "");
  link.download = `model.${route.split("/")[1]}`;
  link.href = URL.createObjectURL(await (await post(route, shown)).blob());
  link.click();
  URL.revokeObjectURL(link.href);
  return [];
}

onSubmit(byId("problem-form"), () => solve(byId("problem").value));
onSubmit(byId("algebra-form"), () => solve(byId("algebra").value));
onSubmit(byId("what-if-form"), () => report(byId("what-if-form"), "what-if", { changes: linesOf("changes") }));
onSubmit(byId("check-form"), () => report(byId("check-form"), "check", { algebra: byId("own-model").value }));
for (const details of reports) details.addEventListener("toggle", () => openReport(details));
for (const button of byId("downloads").querySelectorAll("button")) {
  button.addEventListener("click", () => fill(byId("error"), () => download(button.dataset.route)));
}
byId("example").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
byId("example").addEventListener("change", ({ target }) => {
  if (!target.value) return;
  // Selecting and typing over it keeps the user's own text within reach of Undo.
  byId("problem").select();
  document.execCommand("insertText", false, EXAMPLES[target.value]);
  target.focus();
  solve(byId("problem").value);
});
