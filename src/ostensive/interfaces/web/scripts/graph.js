// Draws facts as a graph, with a picture for each thing that it knows by sight.

import { byId, keyOf, svg } from "./dom.js";
import { layOut } from "./layout.js";

const PIXELS_A_NODE = 15_000;
const NAME_CHARACTERS = 20;
const BEND = 26;

const graph = byId("graph");
let lastDrawn = null;

const shortened = (text) =>
  [...text].length > NAME_CHARACTERS ? `${[...text].slice(0, NAME_CHARACTERS - 1).join("")}…` : text;

/** Draws as many of the first facts as there is room for, and gives their number. */
export function drawGraph(facts, pictures, onChoose) {
  const { clientWidth: width, clientHeight: height } = graph;
  const { nodes, edges, drawn } = connect(
    withOwnedNames(facts, pictures),
    Math.max(2, (width * height) / PIXELS_A_NODE),
  );
  for (const node of nodes) {
    node.picture = pictures.get(node.key);
    node.radius = node.picture ? 32 : 17;
  }
  const signature = JSON.stringify([width, height, nodes, edges]);
  if (signature === lastDrawn) return drawn;
  lastDrawn = signature;
  layOut(nodes, edges, width, height);
  const head = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  const isMutual = (edge) => edges.some((other) => other.from === edge.to && other.to === edge.from);
  graph.replaceChildren(
    svg("marker", head, svg("path", { d: "M0 0 8 4 0 8z" })),
    ...edges.map((edge) => drawEdge(edge, isMutual(edge) ? BEND : 0)),
    ...nodes.map((node) => drawNode(node, onChoose)),
  );
  return drawn;
}

/** Fades all but one entity and its neighbours. Null fades nothing. */
export function highlight(name) {
  const key = name === null ? null : keyOf(name);
  const edges = [...graph.querySelectorAll(".edge")];
  const near = new Set([key, ...edges.filter((edge) => edge.ends.includes(key)).flatMap((edge) => edge.ends)]);
  for (const edge of edges) edge.classList.toggle("faded", key !== null && !edge.ends.includes(key));
  for (const node of graph.querySelectorAll(".node")) {
    node.classList.toggle("faded", key !== null && !near.has(node.key));
    node.ariaPressed = String(node.key === key);
  }
}

/** "Li owns a mug" points at "Li's mug" where that is known, or the two would be drawn as strangers. */
function withOwnedNames(facts, pictures) {
  const known = new Set([...pictures.keys(), ...facts.flatMap(({ subject, object }) => [subject, object].map(keyOf))]);
  return facts.map((fact) => {
    const owned = `${fact.subject}'s ${fact.object}`;
    return fact.relation === "own" && !fact.negated && known.has(keyOf(owned)) ? { ...fact, object: owned } : fact;
  });
}

function connect(facts, mostNodes) {
  const nodes = new Map();
  const edges = new Map();
  let drawn = 0;
  for (const fact of facts) {
    const names = [fact.subject, fact.object].filter(Boolean);
    if (new Set([...nodes.keys(), ...names.map(keyOf)]).size > mostNodes) break;
    drawn += 1;
    for (const name of names) if (!nodes.has(keyOf(name))) nodes.set(keyOf(name), { key: keyOf(name), name });
    const [from, to] = names.map((name) => nodes.get(keyOf(name)));
    if (!to || to === from) continue;
    const pair = JSON.stringify([from.key, to.key]);
    const edge = edges.get(pair) ?? edges.set(pair, { from, to, words: [], negated: true }).get(pair);
    edge.words.push((fact.negated ? "not " : "") + fact.relation);
    edge.negated &&= fact.negated;
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], drawn };
}

function drawEdge({ from, to, words, negated }, bend) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [across, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
  // A name stands below its node, so an edge that leaves downwards starts beyond it.
  const rim = (node, sign) => {
    const distance = node.radius + 5 + (sign * down > 0.7 ? 20 : 0);
    return [node.x + sign * across * distance, node.y + sign * down * distance];
  };
  const [start, end] = [rim(from, 1), rim(to, -1)];
  const aside = (distance) => [(start[0] + end[0]) / 2 - down * distance, (start[1] + end[1]) / 2 + across * distance];
  const [x, y] = aside(bend * 0.7);
  const path = svg("path", { d: `M${start} Q${aside(bend)} ${end}`, "marker-end": "url(#arrow)" });
  const text = svg("text", { x, y }, shortened([...new Set(words)].join(", ")));
  return Object.assign(svg("g", { class: negated ? "edge negated" : "edge" }, path, text), {
    ends: [from.key, to.key],
  });
}

function drawNode({ key, name, picture, radius, x, y }, onChoose) {
  const inner = radius - 3;
  const face = picture
    ? svg("image", {
        href: `pictures/${picture}`,
        x: -inner,
        y: -inner,
        width: 2 * inner,
        height: 2 * inner,
        preserveAspectRatio: "xMidYMid slice",
      })
    : svg("text", { class: "initial", "aria-hidden": "true" }, [...name][0].toUpperCase());
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onChoose(name);
  };
  const attributes = {
    class: "node",
    transform: `translate(${x} ${y})`,
    tabindex: 0,
    role: "button",
    "aria-label": name,
  };
  const parts = [
    svg("title", {}, name),
    svg("circle", { r: radius }),
    face,
    svg("text", { y: radius + 17 }, shortened(name)),
  ];
  return Object.assign(svg("g", { ...attributes, onkeydown, onclick: () => onChoose(name) }, parts), { key });
}
