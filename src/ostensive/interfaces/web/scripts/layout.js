// Places a graph's nodes so that distances on the page follow distances along its edges.

const ROUNDS = 80;
// Unconnected nodes keep at least this many edges' lengths apart.
const UNCONNECTED = 1.6;
const LONGEST_EDGE = 210;
const MARGIN = 58;
const CLEARANCE = 46;
const GOLDEN_ANGLE = 2.39996;

/** Sets `x` and `y` of each node. The same graph always gives the same picture. */
export function layOut(nodes, edges, width, height) {
  const hops = distances(nodes, edges);
  const pairs = nodes.flatMap((one, i) => nodes.slice(0, i).map((other, j) => [one, other, hops[i][j]]));
  nodes.forEach((node, i) =>
    Object.assign(node, { x: Math.sqrt(i) * Math.cos(i * GOLDEN_ANGLE), y: Math.sqrt(i) * Math.sin(i * GOLDEN_ANGLE) }),
  );
  // Stress is lowered one pair at a time, in steps that shrink; near pairs count for more.
  for (let round = 0; round < ROUNDS; round++) {
    const step = 40 * 0.001 ** (round / ROUNDS);
    for (const [one, other, apart] of round % 2 ? pairs : pairs.toReversed()) {
      const wanted = Number.isFinite(apart) ? apart : Math.max(gap(one, other) * 0.998, UNCONNECTED);
      move(one, other, wanted, Math.min(1, step / (Number.isFinite(apart) ? apart : UNCONNECTED) ** 2));
    }
  }
  turnLengthwise(nodes, width >= height);
  stretch(nodes, "x", width);
  stretch(nodes, "y", height);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [one, other, apart] of pairs) {
      const needed = one.radius + other.radius + CLEARANCE * (apart === 1 ? 1.6 : 1);
      if (gap(one, other) < needed) move(one, other, needed, 0.5);
    }
    for (const node of nodes) {
      node.x = Math.min(Math.max(node.x, MARGIN), width - MARGIN);
      node.y = Math.min(Math.max(node.y, node.radius + 12), height - node.radius - 30);
    }
  }
}

const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) || 1e-6;

function move(one, other, wanted, share) {
  const pull = (share * (1 - wanted / gap(one, other))) / 2;
  for (const axis of ["x", "y"]) {
    const shift = (other[axis] - one[axis]) * pull;
    one[axis] += shift;
    other[axis] -= shift;
  }
}

function distances(nodes, edges) {
  const hops = nodes.map((one) => nodes.map((other) => (one === other ? 0 : Infinity)));
  for (const { from, to } of edges) {
    const [i, j] = [nodes.indexOf(from), nodes.indexOf(to)];
    hops[i][j] = hops[j][i] = 1;
  }
  hops.forEach((through, k) =>
    hops.forEach((row) => row.forEach((known, j) => (row[j] = Math.min(known, row[k] + through[j])))),
  );
  return hops;
}

function turnLengthwise(nodes, isWide) {
  const mean = (value) => nodes.reduce((sum, node) => sum + value(node), 0) / nodes.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const shared = mean(({ x, y }) => (x - middleX) * (y - middleY));
  const excess = mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2);
  const angle = (isWide ? 0 : Math.PI / 2) - Math.atan2(2 * shared, excess) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const node of nodes) [node.x, node.y] = [node.x * cos - node.y * sin, node.x * sin + node.y * cos];
}

function stretch(nodes, axis, room) {
  const values = nodes.map((node) => node[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const scale = Math.min(LONGEST_EDGE, (room - 2.4 * MARGIN) / (high - low));
  for (const node of nodes) node[axis] = room / 2 + (node[axis] - (low + high) / 2) * scale;
}
