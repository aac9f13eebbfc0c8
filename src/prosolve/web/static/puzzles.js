// The puzzles tab.

import { byId, element, fill, linesOf, onSubmit, post } from "./page.js";

async function answer() {
  const choices = linesOf("choices");
  const found = await (await post("puzzle", { question: byId("question").value, choices })).json();
  const rows = choices.map((choice, at) => {
    const meter = element("meter", "");
    meter.value = found.probabilities[at];
    return element("p", "", meter, `${Math.round(100 * meter.value)}% ${choice}`);
  });
  return [element("p", "headline", found.answer), ...rows];
}

onSubmit(byId("puzzle-form"), () => fill(byId("puzzle-answer"), answer));
