// What pressing on the scene does.
import { dig, grab, slice } from './edits.js';
import { type Point, boxAround, distance, heightOf, widthOf } from './geometry.js';
import type { Stroke } from './input.js';
import { attempt, say } from './messages.js';
import type { Simulation } from './simulation.js';
import { addOutline } from './spawn.js';

export const CRATER_PIXELS = 26;
const REACH_PIXELS = 12;
const LEAST_OUTLINE_PIXELS = 8;
const MOST_OUTLINE_POINTS = 4000;

interface Tool {
  hint: string;
  /** `pixel` is the length of one in the world. */
  begin(simulation: Simulation, start: Point, pixel: number, paused: () => boolean): Stroke | undefined;
}

/** Rounds the corners of a closed outline, which takes out the shake of a hand. */
function smoothed(points: readonly Point[], radius: number): Point[] {
  return points.flatMap((from, index) => {
    const to = points[(index + 1) % points.length] ?? from;
    const share = Math.min(0.25, radius / distance(from, to));
    return [share, 1 - share].map((t) => ({ x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) }));
  });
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
          const box = boxAround(trail);
          if (trail.length < 3 || Math.min(widthOf(box), heightOf(box)) < LEAST_OUTLINE_PIXELS * pixel)
            say('Draw a loop round some area.');
          else void attempt(() => addOutline(simulation, smoothed(trail, 3 * pixel)), 'The outline');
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
      digTo(start);
      return {
        move(point) {
          if (distance(point, last) > radius / 3) digTo(point);
        },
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
          if (distance(...trail) > 0) void attempt(() => slice(simulation, ...trail));
        },
      };
    },
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

export const isTool = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);
