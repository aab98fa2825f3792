// @ts-check
// The controls of a packing's page. It follows stage.js in one script.

/** @typedef {{name: string, label: string, colour: string}} Look */
/** @typedef {{offset: Vector, arrives: boolean, forwards: string[], backwards: string[]}} Motion */
/** @typedef {[number, number[], number[]?]} Step a motion, its parts, and the others in view if they change */
/** @typedef {[number[], Step[], string?]} Solution its parts, its steps, and a caption */
/**
 * @typedef {object} Scene
 * @property {Look[]} looks
 * @property {number[][][]} shapes
 * @property {[number, number][]} parts a look and a shape each
 * @property {Motion[]} motions
 * @property {string[]} marks
 * @property {number[]} target
 * @property {number[]} pieces
 * @property {Solution[]} solutions
 */

/** @type {(id: string) => HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {Scene} */
const scene = JSON.parse(element("scene").textContent ?? "");
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const stage = new Stage(canvas, scene.marks);
const IS_STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;
const STEP_MILLISECONDS = 700;
/** However slow the device, a step is seen in this many frames. */
const FEWEST_FRAMES = 5;
/** At its widest, a part is this many times farther out than it was. */
const WIDEST_SPREAD = 2.2;

/** @type {Map<number, Solid>} */
const solids = new Map();
const view = {
  /** The parts that are shown in place of a solution, or nothing once one has been asked for. */
  alone: /** @type {number[] | undefined} */ (scene.target),
  solution: 0,
  /** The steps that have been built, with a fraction while one is under way, and how many are wanted. */
  built: 1,
  wanted: 1,
  isUndoing: false,
};

/** @type {(part: number) => Body} */
function bodyOf(part) {
  const [look, shape] = scene.parts[part];
  const solid = solids.get(shape) ?? solidOf(scene.shapes[shape]);
  solids.set(shape, solid);
  return { ...scene.looks[look], solid, shift: ZERO, opacity: 1, pale: 0 };
}

/** @type {(cells: Vector[], centre: Vector) => number} of a ball that holds the cells, with a margin */
const radiusOf = (cells, centre) =>
  1.15 + cells.reduce((most, cell) => Math.max(most, Math.hypot(...plus(cell, centre, -1))), 0);

/** @type {(parts: number[]) => {centre: Vector, radius: number, floor: Vector[]}} */
function roomOf(parts) {
  const cells = parts.flatMap((part) => scene.shapes[scene.parts[part][1]]);
  const [low, high] = [Math.min, Math.max].map((pick) =>
    ZERO.map((_, axis) =>
      cells.reduce((end, cell) => pick(end, cell[axis]), cells[0]?.[axis] ?? 0),
    ),
  );
  const floor = new Map(cells.map(([x, y]) => [`${x},${y}`, [x, y, high[2] + 1]]));
  const centre = plus(plus(ZERO, low, 0.5), high, 0.5);
  return { centre, radius: radiusOf(cells, centre), floor: [...floor.values()] };
}
const room = roomOf(scene.target);
// A flat puzzle reads best from nearly above.
if (room.floor.length && room.floor[0][2] - room.centre[2] === 1) stage.turn(0.4, 0.5);

/**
 * The step that is under way, or else the one that was last done or undone.
 * @param {Step[]} steps
 * @returns {number} its number, from 1
 */
function latestStep(steps) {
  const step = view.isUndoing ? Math.floor(view.built) + 1 : Math.ceil(view.built);
  return Math.max(1, Math.min(steps.length, step));
}

/** @returns {Tableau} the solution as it stands */
function tableau() {
  const [parts, steps] = scene.solutions[view.solution];
  const current = Math.ceil(view.built) - 1;
  const part = current + 1 - view.built;
  const toGo = part * part * (3 - 2 * part);
  const bodies = parts.map(bodyOf);
  let [radius, isInHand] = [room.radius, false];

  /** @type {Set<number>} */
  let shown = new Set();
  for (const [, moved, others] of steps.slice(0, current + 1)) {
    if (others) shown = new Set(others);
    moved.forEach((index) => shown.add(index));
  }
  // Parts lie where the solution has them, less the slides that are still to come.
  const reach = parts.map(() => ZERO);
  for (let at = steps.length - 1; at >= 0; at--) {
    const { offset, arrives } = scene.motions[steps[at][0]];
    const share = at > current ? 1 : at === current ? toGo : 0;
    for (const index of steps[at][1]) {
      const body = bodies[index];
      if (!arrives) {
        body.shift = plus(body.shift, offset, share);
        reach[index] = plus(reach[index], offset);
        const places = body.solid.blocks.map((block) => block.at);
        radius = Math.max(radius, radiusOf(places, plus(room.centre, reach[index], -1)));
        isInHand = true;
      } else if (at === current) {
        body.shift = plus(
          body.shift,
          offset,
          (share * 1.3 * room.radius) / (Math.hypot(...offset) || 1),
        );
        body.opacity = Math.min(1, 4 * (1 - toGo));
      }
    }
  }
  const spread = (element("spread").valueAsNumber / 100) * WIDEST_SPREAD;
  const isWhole = view.built === steps.length;
  const named = steps[latestStep(steps) - 1]?.[1] ?? [];
  let farthest = 0;
  bodies.forEach((body, index) => {
    const outwards = plus(body.solid.centre, room.centre, -1);
    farthest = Math.max(farthest, Math.hypot(...outwards));
    body.shift = plus(body.shift, outwards, spread);
    body.pale = isWhole || named.includes(index) ? 0 : 0.55;
  });
  return {
    bodies: bodies.filter((_, index) => shown.has(index)),
    floor: spread || isInHand ? [] : room.floor,
    centre: room.centre,
    radius: radius + 0.85 * spread * farthest,
  };
}

/** @returns {[string, string]} a heading and a sentence about what is on the stage */
function words() {
  if (view.alone === scene.target) {
    return [
      "The shape to build",
      scene.solutions.length ? "No solution is shown until you ask." : "",
    ];
  }
  if (view.alone) return [`Piece ${scene.looks[scene.parts[view.alone[0]][0]].name}`, ""];
  const [parts, steps, caption] = scene.solutions[view.solution];
  const at = latestStep(steps);
  if (!steps.length) return ["No piece is needed", ""];
  const [motion, moved] = steps[at - 1];
  const names = new Intl.ListFormat("en-GB").format(
    moved.map((index) => {
      const { name, label } = scene.looks[scene.parts[parts[index]][0]];
      return label.startsWith(name) || moved.length > 1 ? label : `${label} (${name})`;
    }),
  );
  const sentence = scene.motions[motion][view.isUndoing ? "backwards" : "forwards"].join(names);
  const heading = `${view.isUndoing ? "Undoing step" : "Step"} ${at} of ${steps.length}`;
  return [caption ? `${heading} · ${caption}` : heading, sentence];
}

let [isAsked, lastFrame] = [false, 0];

/** @param {number} now */
function frame(now) {
  isAsked = false;
  const stride = IS_STILL
    ? Infinity
    : Math.min(Math.max(0, now - lastFrame) / STEP_MILLISECONDS, 1 / FEWEST_FRAMES);
  view.built += Math.max(-stride, Math.min(stride, view.wanted - view.built));
  if (Math.abs(view.wanted - view.built) < 1e-6) view.built = view.wanted;
  const alone = view.alone;
  stage.draw(alone ? { ...roomOf(alone), floor: [], bodies: alone.map(bodyOf) } : tableau());

  const [heading, sentence] = words();
  if (element("status").textContent !== heading + sentence) {
    const bold = Object.assign(document.createElement("b"), { textContent: heading });
    element("status").replaceChildren(bold, sentence);
  }
  element("step").valueAsNumber = view.isUndoing ? Math.floor(view.built) : Math.ceil(view.built);
  if (view.built !== view.wanted) redraw();
  else canvas.removeAttribute("aria-busy");
  lastFrame = now;
}

function redraw() {
  if (isAsked) return;
  [isAsked, lastFrame] = [true, performance.now()];
  canvas.setAttribute("aria-busy", "true");
  requestAnimationFrame(frame);
}

/** @returns {number} */
const stepCount = () => scene.solutions[view.solution]?.[1].length ?? 0;

function update() {
  const count = scene.solutions.length;
  element("cover").hidden = !view.alone || !count;
  element("controls").hidden = element("more-keys").hidden = Boolean(view.alone);
  element("pager").hidden = count < 2;
  element("step").max = String(stepCount());
  element("number").valueAsNumber = view.solution + 1;
  const ends = {
    back: view.wanted <= 1,
    next: view.wanted >= stepCount(),
    earlier: view.solution === 0,
    later: view.solution === count - 1,
  };
  for (const [id, isAtEnd] of Object.entries(ends))
    element(id).setAttribute("aria-disabled", String(isAtEnd));
  redraw();
}

/**
 * Goes to a step, by way of those after `from`.
 * @param {number} step
 * @param {number} from
 */
function goTo(step, from = view.wanted) {
  const wanted = Math.max(1, Math.min(stepCount(), step));
  view.built = Math.max(1, Math.min(stepCount(), from));
  [view.alone, view.wanted, view.isUndoing] = [undefined, wanted, wanted < view.built];
  update();
}

/** @param {number} solution */
function turnTo(solution) {
  // One who is building a step at a time is not shown the whole of the next solution.
  const step = view.wanted < stepCount() ? 1 : Infinity;
  if (!Number.isNaN(solution))
    view.solution = Math.max(0, Math.min(scene.solutions.length - 1, Math.round(solution)));
  goTo(step, step);
}

/** @param {number[]} parts */
function showAlone(parts) {
  [view.alone, view.built] = [parts, view.wanted];
  update();
}

/** @type {Record<string, () => void>} */
const buttons = {
  reveal: () => (goTo(Infinity, Infinity), element("back").focus()),
  begin: () => (goTo(1, 1), element("next").focus()),
  back: () => goTo(view.wanted - 1),
  next: () => goTo(view.wanted + 1),
  build: () => goTo(Infinity, view.built < stepCount() ? view.built : 1),
  undo: () => goTo(1, view.built > 1 ? view.built : Infinity),
  earlier: () => turnTo(view.solution - 1),
  later: () => turnTo(view.solution + 1),
  hide: () => (showAlone(scene.target), element("reveal").focus()),
};
for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", act);
element("step").addEventListener("input", () =>
  goTo(element("step").valueAsNumber, element("step").valueAsNumber),
);
element("spread").addEventListener("input", redraw);
element("number").addEventListener("change", () => turnTo(element("number").valueAsNumber - 1));
element("number").max = String(scene.solutions.length);
element("total").textContent = `of ${scene.solutions.length.toLocaleString("en")}`;

document.querySelectorAll("figcaption").forEach((caption, index) => {
  const button = Object.assign(document.createElement("button"), { textContent: "Turn it" });
  button.setAttribute("aria-label", `Turn ${caption.querySelector("b")?.textContent}`);
  button.addEventListener("click", () => (showAlone([scene.pieces[index]]), canvas.focus()));
  caption.appendChild(document.createElement("p")).append(button);
});

let pointer = [0, 0];
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (event.isPrimary) pointer = [event.clientX, event.clientY];
});
canvas.addEventListener("pointermove", (event) => {
  if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
  stage.turn((event.clientX - pointer[0]) / 110, (event.clientY - pointer[1]) / 110);
  pointer = [event.clientX, event.clientY];
  redraw();
});
canvas.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
    event.key
  ];
  if (!way || event.altKey || event.metaKey) return;
  event.preventDefault();
  stage.turn((way[0] * Math.PI) / 16, (way[1] * Math.PI) / 16);
  redraw();
});
document.addEventListener("keydown", (event) => {
  const id = { ",": "back", ".": "next", p: "earlier", n: "later" }[event.key.toLowerCase()];
  const isTaken =
    event.ctrlKey || event.metaKey || event.altKey || event.target === element("number");
  if (id && !view.alone && !isTaken) buttons[id]();
});
new ResizeObserver(redraw).observe(canvas);
update();
