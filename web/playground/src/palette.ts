// The colours of `lamina run`'s pictures, and those of the page's overlays.

export const PAPER = '#f8f4ec';
export const SLATE = '#3d4a5c';
export const INK = '#232a36';
export const WATER = '#2f9bd6';
export const PATCH = '#ff1f6b';

const BODIES = ['#e4572e', '#1b9aaa', '#f3a712', '#7b5ea7', '#5fad56', '#e56b9a', '#2f6db5'] as const;

export const bodyColour = (index: number): string => BODIES[index % BODIES.length] ?? SLATE;
