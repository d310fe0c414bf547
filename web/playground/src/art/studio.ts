// Builds the text and file shapes of one scene, each once, and within the page's limits.
import { type MaskOptions, loadScene } from 'lamina';
import { readText } from '../encoding.js';
import { checkSize, isJson } from '../files.js';
import { heightOf } from '../geometry.js';
import { MAX_CHARACTERS, MAX_PICTURES } from '../limits.js';
import { type Json, amount, parse, words } from './json.js';
import { rasterisePicture } from './picture.js';
import { rasteriseText } from './text.js';
import { type Traced, boxOfAll, mirrored, scaled, trace } from './trace.js';

/** An element of some art, with its outline as a scene writes it. */
export interface Piece extends Omit<Traced, 'shape'> {
  rings: number[][][];
}

const TEXT_KEYS = ['text', 'font', 'height', 'size', 'weight', 'italic', 'face', 'shaping'];
const FILE_KEYS = ['file', 'height', 'edges', 'threshold', 'speck_area', 'keep_background', 'least_opacity'];

async function readShapeFile(file: File, yDown: boolean): Promise<Traced[]> {
  const { world } = loadScene({ y_down: yDown, bodies: [{ shape: parse(await readText(file)) }] });
  const elements = world.bodies().map((body) => ({ name: '', shape: body.toShape() }));
  world.destroy();
  return elements;
}

function maskOptions(shape: Json): MaskOptions {
  const options: MaskOptions = { threshold: amount(shape, 'threshold') };
  if (shape.speck_area) options.speckArea = amount(shape, 'speck_area');
  const { edges = 'auto' } = shape;
  if (edges === 'smooth' || edges === 'pixels') options.tracing = edges;
  else if (edges !== 'auto') throw new Error('"edges" must be "auto", "smooth" or "pixels"');
  return options;
}

function separatePieces(element: Traced): Traced[] {
  const pieces = element.shape.split().map((shape) => ({ ...element, shape }));
  element.shape.destroy();
  return pieces;
}

export class Studio {
  readonly #built = new Map<string, Piece[]>();
  #characters = 0;
  #pictures = 0;

  /** A scene finds `files` by their names alone. */
  constructor(
    private readonly files: readonly File[],
    private readonly yDown: boolean,
  ) {}

  async pieces(shape: Json, split: boolean): Promise<Piece[]> {
    const key = JSON.stringify([shape, split]);
    const pieces = this.#built.get(key) ?? (await this.#build(shape, split));
    this.#built.set(key, pieces);
    return pieces;
  }

  async #build(shape: Json, split: boolean): Promise<Piece[]> {
    const isText = 'text' in shape;
    const unknown = Object.keys(shape).find((key) => !(isText ? TEXT_KEYS : FILE_KEYS).includes(key));
    if (unknown !== undefined) throw new Error(`unknown key "${unknown}"`);
    const [height, size] = [amount(shape, 'height'), amount(shape, 'size')];
    if (height && size) throw new Error('give "height" or "size", not both');
    const elements = isText ? this.#traceText(shape) : await this.#traceFile(shape, split);
    const factor = height ? height / heightOf(boxOfAll(elements)) : (size ?? 1);
    return scaled(elements, factor).map(({ shape: outline, ...rest }) => {
      const rings = outline.rings().map((ring) => ring.map(({ x, y }) => [x, y]));
      outline.destroy();
      return { ...rest, rings };
    });
  }

  #traceText(shape: Json): Traced[] {
    const text = words(shape, 'text');
    this.#characters += text.length;
    if (this.#characters > MAX_CHARACTERS)
      throw new Error(`a scene may have ${MAX_CHARACTERS} characters of text here`);
    const letters = trace(rasteriseText(text, words(shape, 'font'), amount(shape, 'weight'), shape.italic === true));
    return this.yDown ? mirrored(letters) : letters;
  }

  async #traceFile(shape: Json, split: boolean): Promise<Traced[]> {
    const name = words(shape, 'file').replace(/.*[\\/]/, '');
    const file = this.files.find((candidate) => candidate.name === name);
    if (!file) throw new Error(`it needs ${name}; open or drop the files together`);
    checkSize(file);
    const elements = isJson(file)
      ? await readShapeFile(file, this.yDown)
      : await this.#tracePicture(file, split, shape);
    return split && !/\.svg$/i.test(name) ? elements.flatMap(separatePieces) : elements;
  }

  async #tracePicture(file: File, split: boolean, shape: Json): Promise<Traced[]> {
    const options = maskOptions(shape);
    const rasters = await rasterisePicture(file, split, shape.keep_background === true ? 'keep' : 'remove');
    this.#pictures += rasters.length;
    if (this.#pictures > MAX_PICTURES) throw new Error(`a scene may have ${MAX_PICTURES} pictures here`);
    const elements = trace(rasters, options);
    // A bitmap's origin is at its bottom, and a drawing's at its top.
    const [{ canvas, pixel }] = rasters;
    return this.yDown ? mirrored(elements, /\.svg$/i.test(file.name) ? 0 : canvas.height * pixel) : elements;
  }
}
