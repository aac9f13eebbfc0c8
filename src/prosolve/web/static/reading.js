// The text, the model and the answer, with each number tied to its source.

import { byId, element } from "./page.js";

const KINDS = { continuous: "continuous", integer: "whole", binary: "yes/no" };
const OPERATORS = { "<=": "≤", ">=": "≥" };

// Everything that can light up, with the stretches of text that it stands for.
let tied = [];

export function showReading(text, result) {
  tied = [];
  byId("model").replaceChildren(...(result.sources ? modelLines(result.sources) : ["There is no reading."]));
  byId("answer").replaceChildren(...answerParts(result));
  byId("text").replaceChildren(...textPieces(text, result));
}

const holds = ([start, end], [from, to]) => start <= from && to <= end;

function light(spans) {
  for (const [node, own] of tied) {
    node.classList.toggle("lit", own.some((part) => spans.some((span) => holds(span, part))));
  }
}

function tie(node, spans, pointsAt = spans) {
  tied.push([node, spans]);
  for (const name of ["mouseenter", "focus"]) node.addEventListener(name, () => light(pointsAt));
  for (const name of ["mouseleave", "blur"]) node.addEventListener(name, () => light([]));
  return node;
}

function sourced(words, spans, working = "") {
  if (!spans.length) return words;
  const node = tie(element("span", "sourced", words), spans);
  node.tabIndex = 0;
  node.title = working;
  return node;
}

const number = ({ value, spans, working }) => sourced(value, spans, working);

function sum(terms, constant) {
  const parts = Object.entries(terms);
  if (constant && constant.value !== "0") parts.push(["", constant]);
  return parts.flatMap(([name, rate], at) => {
    const size = rate.value.replace("-", "");
    const sign = size !== rate.value ? (at ? " − " : "−") : at ? " + " : "";
    const isImplied = name && size === "1" && !rate.spans.length;
    return isImplied ? [sign, name] : [sign, number({ ...rate, value: size }), `\u00a0${name}`];
  });
}

function modelLines({ variables, objective, constraints }) {
  const heading = (words, { span }) => sourced(words, span ? [span] : []);
  const rows = constraints.map((row) => [
    heading(row.label, row), ": ", ...sum(row.terms),
    ` ${OPERATORS[row.operator] ?? row.operator}\u00a0`, number(row.limit),
  ]);
  const kinds = Object.entries(KINDS).map(([kind, word]) => [
    word, variables.filter((v) => v.kind === kind).map((v) => v.name + (v.free ? " (any sign)" : "")),
  ]);
  return [
    [heading(objective.direction, objective), " ", ...sum(objective.terms, objective.constant)],
    ...rows,
    ...kinds.filter(([, names]) => names.length).map(([word, names]) => [`${word}: ${names.join(", ")}`]),
  ].map((parts) => element("p", "", ...parts));
}

function answerParts({ in_words: words, doubts }) {
  const list = (items) => element("ul", "", ...items.map((item) => element("li", "", item)));
  return [
    element("p", "headline", words.headline),
    list(Object.entries(words.values).map(([name, value]) => `${name} = ${value}`)),
    ...words.notes.map((note) => element("p", "", note)),
    list(doubts.map(({ message, start, end }) => sourced(message, [[start, end]]))),
  ];
}

function textPieces(text, { doubts, set_aside: setAside }) {
  // The server counts characters, and a string here counts UTF-16 units.
  const characters = [...text];
  const doubted = doubts.map(({ start, end }) => [start, end]).filter(([s, e]) => e - s < characters.length);
  const spans = tied.flatMap(([, own]) => own).sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  const cuts = [...new Set([0, characters.length, ...[...spans, ...setAside].flat()])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const piece = [cuts[at], end];
    const node = element("span", "", characters.slice(...piece).join(""));
    node.classList.toggle("doubt", doubted.some((span) => holds(span, piece)));
    node.classList.toggle("set-aside", setAside.some((span) => holds(span, piece)));
    const smallest = spans.find((span) => holds(span, piece));
    return tie(node, [piece], smallest && smallest[1] - smallest[0] < 20 ? [smallest] : []);
  });
}
