// What pressing on the scene does.
import { dig, grab, shatter, slice } from './edits.js';
import { shapeOfLine } from './freehand.js';
import { type Point, distance } from './geometry.js';
import type { Stroke } from './input.js';
import { attempt, say } from './messages.js';
import type { Simulation } from './simulation.js';
import { add } from './spawn.js';

export const CRATER_PIXELS = 26;
const SHATTER_PIXELS = 60;
const REACH_PIXELS = 12;
const LEAST_OUTLINE_PIXELS = 8;
const MOST_OUTLINE_POINTS = 4000;

interface Tool {
  hint: string;
  /** `pixel` is the length of one in the world. */
  begin(simulation: Simulation, start: Point, pixel: number, paused: () => boolean): Stroke | undefined;
}

export const TOOLS = {
  drag: {
    hint: 'Drag a body. Drag the background to pan; scroll or pinch to zoom.',
    begin: (simulation, start, pixel, paused) => grab(simulation, start, REACH_PIXELS * pixel, paused),
  },
  draw: {
    hint: 'Draw any outline. It closes and falls when you let go.',
    begin(simulation, start, pixel) {
      const trail = [start];
      return {
        trail,
        move(point) {
          if (trail.length < MOST_OUTLINE_POINTS && distance(point, trail.at(-1) ?? start) > 4 * pixel)
            trail.push(point);
        },
        finish() {
          if (trail.every((point) => distance(point, start) < LEAST_OUTLINE_PIXELS * pixel))
            say('Draw a loop or a line.');
          else
            void attempt(
              () => add(simulation, [{ name: '', shape: shapeOfLine(trail, pixel) }], { x: 0, y: 0 }),
              'The outline',
            );
        },
      };
    },
  },
  crater: {
    hint: 'Press or drag to dig into anything. Loose pieces fall.',
    begin(simulation, start, pixel) {
      const radius = CRATER_PIXELS * pixel;
      let last = start;
      const digTo = (point: Point) =>
        void attempt(() => {
          dig(simulation, last, point, radius);
          last = point;
        });
      // Nothing is dug at the press, which may be the first finger of a pinch.
      return {
        move(point) {
          if (distance(point, last) > radius / 3) digTo(point);
        },
        finish() {
          if (last === start) digTo(start);
        },
        cancel: () => simulation.abandonGesture(),
      };
    },
  },
  slice: {
    hint: 'Draw a line right through something.',
    begin(simulation, start) {
      const trail: [Point, Point] = [start, start];
      return {
        trail,
        move: (point) => (trail[1] = point),
        finish() {
          void attempt(() => {
            if (distance(...trail) === 0 || !slice(simulation, ...trail))
              say('Nothing came apart. A slice must go right through.');
          });
        },
      };
    },
  },
  shatter: {
    hint: 'Press anything to shatter it.',
    begin(simulation, start, pixel) {
      let point = start;
      return {
        move: (to) => (point = to),
        finish: () =>
          void attempt(() => {
            if (!shatter(simulation, point, SHATTER_PIXELS * pixel)) say('There is nothing there to shatter.');
          }),
      };
    },
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

export const isTool = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);
