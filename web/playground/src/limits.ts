// How much the page takes. docs/playground.md has the same figures.

export const MAX_FILE_MIB = 32;
export const MAX_IMAGE_SIDE = 8192;
/** With each `<use>` counted as what it draws. */
export const MAX_SVG_ELEMENTS = 20_000;
/** Pictures are traced at no more pixels than this along a side. */
export const TRACE_SIDE = 768;
/** The length of a traced outline, in those pixels. */
export const MAX_OUTLINE_PIXELS = 60_000;
export const MAX_BODIES = 2000;
/** In all the different texts of a scene. */
export const MAX_CHARACTERS = 1000;
/** The different pictures of a scene. Each element of a split SVG is one. */
export const MAX_PICTURES = 64;
export const MAX_LOOK_PIXELS = 2 ** 26;
export const UNDO_DEPTH = 100;
/** Scenes that Undo can bring back, and again scenes that outlast a reload. */
export const SCENES_KEPT = 8;
/** Browsers refuse longer addresses. */
export const MAX_LINK_LENGTH = 1_000_000;
export const MAX_NEST_PARTS = 1000;
export const HISTORY_BYTES = 256 * 2 ** 20;

export const LIMITS_TEXT =
  `A file may have ${MAX_FILE_MIB} MiB, an image ${MAX_IMAGE_SIDE} pixels a side, and an SVG ${MAX_SVG_ELEMENTS} elements. ` +
  `A scene may have ${MAX_BODIES} bodies, ${MAX_CHARACTERS} characters of text and ${MAX_PICTURES} pictures. ` +
  'Files never leave this browser.';
