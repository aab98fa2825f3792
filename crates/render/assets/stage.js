// @ts-check
// Draws bodies made of unit cubes on a canvas, from any side.
//
// x runs right, y to the front and z down, which is right-handed. Cubes are painted from the back
// to the front, so no depth buffer is needed.

/** @typedef {number[]} Vector x, y and z */
/** @typedef {{normal: Vector, across: Vector, down: Vector}} Side as one who faces it sees it */
/** @typedef {{side: Side, creases: boolean[]}} Facet a square of a body's surface */
/** @typedef {{at: Vector, mark: number, facets: Facet[]}} Block */
/** @typedef {{blocks: Block[], centre: Vector}} Solid */
/** @typedef {{solid: Solid, label: string, colour: string, shift: Vector, opacity: number, pale: number}} Body */
/** @typedef {{bodies: Body[], floor: Vector[], centre: Vector, radius: number}} Tableau */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const ZERO = [0, 0, 0];
const INK = "#1c2128";

/** @type {Side[]} */
const SIDES = [
  { normal: [0, 0, -1], across: [1, 0, 0], down: [0, 1, 0] },
  { normal: [0, 0, 1], across: [1, 0, 0], down: [0, -1, 0] },
  { normal: [0, 1, 0], across: [1, 0, 0], down: [0, 0, 1] },
  { normal: [0, -1, 0], across: [-1, 0, 0], down: [0, 0, 1] },
  { normal: [1, 0, 0], across: [0, -1, 0], down: [0, 0, 1] },
  { normal: [-1, 0, 0], across: [0, 1, 0], down: [0, 0, 1] },
];
/** A square's corners, and the directions to the edges that follow them. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const EDGES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * Finds the surface of some cells.
 * @param {number[][]} cells each x, y, z, and perhaps the number of its colour
 * @returns {Solid}
 */
function solidOf(cells) {
  const filled = new Set(cells.map((cell) => cell.slice(0, 3).join()));
  /** @type {(at: Vector) => boolean} */
  const has = (at) => filled.has(at.join());
  const blocks = cells.map(([x, y, z, mark = 0]) => {
    const at = [x, y, z];
    const facets = SIDES.filter(({ normal }) => !has(plus(at, normal))).map((side) => {
      const beside = EDGES.map(([u, v]) => plus(plus(at, side.across, u), side.down, v));
      return { side, creases: beside.map((next) => !has(next) || has(plus(next, side.normal))) };
    });
    return { at, mark, facets };
  });
  const centre = blocks.reduce((sum, { at }) => plus(sum, at, 1 / blocks.length), ZERO);
  return { blocks: blocks.filter(({ facets }) => facets.length), centre };
}

/**
 * Tells how far one cube is in front of another along the line of sight: negative if it is behind,
 * and 0 if neither hides any of the other.
 * @param {Vector} apart from the other's centre to its own
 * @param {Vector} eye
 * @returns {number}
 */
function lead(apart, eye) {
  let [first, last] = [-Infinity, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const along = eye[axis] || 1e-9;
    const reach = 0.999 / Math.abs(along);
    first = Math.max(first, apart[axis] / along - reach);
    last = Math.min(last, apart[axis] / along + reach);
  }
  return first < last ? first + last : 0;
}

/**
 * Sorts cubes from the back to the front. Depth alone does that on a grid, but not for cubes that
 * have been pulled off it, so each is also put after those that it hides.
 * @template {{at: Vector}} T
 * @param {T[]} cubes
 * @param {Vector} eye
 * @returns {T[]}
 */
function backToFront(cubes, eye) {
  const MOST_COMPARED = 600;
  cubes.sort((a, b) => dot(a.at, eye) - dot(b.at, eye));
  if (cubes.length > MOST_COMPARED) return cubes;
  const waiting = new Set(cubes);
  /** @type {T[]} */
  const sorted = [];
  /** @param {T} cube */
  function visit(cube) {
    if (!waiting.delete(cube)) return;
    for (const other of waiting) if (lead(plus(cube.at, other.at, -1), eye) > 0) visit(other);
    sorted.push(cube);
  }
  cubes.forEach(visit);
  return sorted;
}

/** @type {(colour: string, light: number, pale: number) => string} */
function shaded(colour, light, pale) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((own) => Math.round((own + (255 - own) * pale) * light))})`;
}

class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string[]} marks the colours of coloured cells, by number
   */
  constructor(canvas, marks) {
    this.canvas = canvas;
    this.marks = marks;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** How far the eye has gone round from the front to the right, and how far up, in radians. */
    this.yaw = 0.6;
    this.pitch = 0.52;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  turn(right, down) {
    this.yaw -= right;
    this.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, this.pitch + down));
  }

  /** @param {Tableau} tableau */
  draw({ bodies, floor, centre, radius }) {
    const { canvas, pen, yaw, pitch } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const { sin, cos } = Math;
    const right = [cos(yaw), -sin(yaw), 0];
    const below = [sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), cos(pitch)];
    const eye = [sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), -sin(pitch)];
    const lamp = plus(plus(plus(ZERO, eye, 0.55), below, -0.75), right, -0.35);
    const unit = (0.47 * Math.min(canvas.width, canvas.height)) / radius;
    const line = Math.min(1.6 * devicePixelRatio, unit / 14);
    pen.lineJoin = pen.lineCap = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    /** @type {(vector: Vector) => [number, number]} */
    const flat = (vector) => [dot(vector, right) * unit, dot(vector, below) * unit];
    /**
     * Lays the pen's axes on a face of the cell at `at`, whose edges are then 50 from its middle.
     * @type {(at: Vector, side: Side) => void}
     */
    const onto = (at, { normal, across, down }) => {
      const [x, y] = flat(plus(plus(at, centre, -1), normal, 0.5));
      const axes = [...flat(across), ...flat(down)].map((length) => length / 100);
      pen.setTransform(
        axes[0],
        axes[1],
        axes[2],
        axes[3],
        x + canvas.width / 2,
        y + canvas.height / 2,
      );
    };
    /** @type {(colour: string, width: number) => void} */
    const stroke = (colour, width) => {
      pen.resetTransform();
      pen.strokeStyle = colour;
      pen.lineWidth = width;
      pen.stroke();
    };
    /** @type {(text: string, size: number, colour: string) => void} */
    const write = (text, size, colour) => {
      pen.font = `600 ${size}px system-ui, sans-serif`;
      pen.fillStyle = colour;
      pen.fillText(text, 0, 2, 84);
    };
    /** @type {(at: Vector, side: Side, fill: string) => void} */
    const square = (at, side, fill) => {
      onto(at, side);
      pen.beginPath();
      pen.rect(-50, -50, 100, 100);
      pen.fillStyle = fill;
      pen.fill();
    };

    if (floor.length && pitch > 0) {
      for (const at of floor) {
        square(at, SIDES[0], "#e7eaef");
        stroke("#c3c9d2", line * 0.7);
      }
      const front = floor.reduce((most, at) => Math.max(most, at[1]), -Infinity);
      onto([centre[0], front + 0.8, floor[0][2]], SIDES[0]);
      write("front", 32, "#5b6470");
    }
    const cubes = bodies.flatMap((body) =>
      body.solid.blocks.map((block) => ({ body, block, at: plus(block.at, body.shift) })),
    );
    for (const { body, block, at } of backToFront(cubes, eye)) {
      pen.globalAlpha = body.opacity;
      for (const { side, creases } of block.facets) {
        if (dot(side.normal, eye) < 1e-3) continue;
        const light = 0.84 + 0.18 * dot(side.normal, lamp);
        square(at, side, shaded(body.colour, light, body.pale));
        stroke(shaded(body.colour, light * 0.86, body.pale), line * 0.7);
        onto(at, side);
        if (block.mark) {
          pen.fillStyle = shaded(this.marks[block.mark], light, 0.3);
          pen.fillRect(-36, -26, 72, 52);
        }
        const text = block.mark ? `${body.label} (${block.mark})`.trim() : body.label;
        if (unit > 12)
          write(text, block.mark ? 26 : 34, body.pale > 0.3 ? "#1c212880" : "#1c2128c0");
        pen.beginPath();
        creases.forEach((isCrease, edge) => {
          if (!isCrease) return;
          const [from, to] = [CORNERS[edge], CORNERS[(edge + 1) % 4]];
          pen.moveTo(from[0] * 50, from[1] * 50);
          pen.lineTo(to[0] * 50, to[1] * 50);
        });
        stroke(shaded(INK, 1, body.pale * 0.6), line);
      }
    }
  }
}
