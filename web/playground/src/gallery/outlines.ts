// Rings and shapes for the gallery's scenes.

export type Ring = [number, number][];

const polar = (radius: number, angle: number): [number, number] => [radius * Math.cos(angle), radius * Math.sin(angle)];

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const rings = (...all: Ring[]) => ({ rings: all });
export const text = (characters: string, size: number) => ({ text: characters, font: 'DejaVuSans-Bold.ttf', size });
export const cat = { file: 'art/sprite.png', height: 1.7 };
export const rocket = { file: 'art/logo.svg', height: 3.2 };

export const wavy = (radius: (angle: number) => number): Ring =>
  times(360, (i) => (i * Math.PI) / 180).map((angle) => polar(radius(angle), angle));

export const circle = (radius: number, x = 0, y = 0): Ring =>
  times(48, (i) => polar(radius, (i * Math.PI) / 24)).map(([dx, dy]) => [x + dx, y + dy]);

export const star = (radius: number): Ring =>
  times(10, (i) => polar(i % 2 ? radius * 0.48 : radius, (i * Math.PI) / 5));

/** Solid from the graph of a function down to `bottom`. */
export function land(left: number, right: number, bottom: number, height: (x: number) => number): Ring {
  const top: Ring = times(161, (i) => left + ((right - left) * i) / 160).map((x) => [x, height(x)]);
  return [...top, [right, bottom], [left, bottom]];
}

/**
 * An involute gear with a tooth along its x axis, and a pitch radius of `teeth * module / 2`. A negative `play` makes
 * it fatter, for the hole of a ring gear.
 */
export function gear(teeth: number, module: number, play = 0.05): Ring {
  const pressure = (25 * Math.PI) / 180;
  const pitch = (teeth * module) / 2;
  const base = pitch * Math.cos(pressure);
  const root = pitch - module * (play > 0 ? 1.15 : 0.7);
  const tip = pitch + module * (play > 0 ? 0.85 : 1.05);
  const involute = (angle: number) => Math.tan(angle) - angle;
  const halfWidth = (radius: number) =>
    Math.PI / (2 * teeth) -
    (play * module) / pitch +
    involute(pressure) -
    involute(Math.acos(Math.min(1, base / radius)));
  const flank = times(6, (i) => root + ((tip - root) * i) / 5);
  return times(teeth, (tooth) => (2 * Math.PI * tooth) / teeth).flatMap((middle) => [
    ...flank.map((radius) => polar(radius, middle - halfWidth(radius))),
    ...flank.map((radius) => polar(radius, middle + halfWidth(radius))).reverse(),
  ]);
}

/** A link of a chain, for the non-zero rule: an open socket at the origin, and a shank to a ball at `length` along x. */
export function link(length: number): Ring[] {
  const arc = (radius: number) => times(33, (i) => polar(radius, 2.4 * (i / 16 - 1)));
  const shank: Ring = [
    [0.4, -0.07],
    [length, -0.07],
    [length, 0.07],
    [0.4, 0.07],
  ];
  return [[...arc(0.5), ...arc(0.32).reverse()], shank, circle(0.3, length)];
}

/** A thick arc, open towards +x. */
export function horseshoe(radius: number): Ring {
  const arc = (r: number) => times(17, (i) => polar(r, Math.PI + 2.3 * (i / 8 - 1)));
  return [...arc(radius), ...arc(0.55 * radius).reverse()];
}

/** Round holes, evenly spaced about the origin. */
export const holes = (count: number, orbit: number, radius: number): Ring[] =>
  times(count, (i) => circle(radius, ...polar(orbit, (2 * Math.PI * i) / count)));
