// The parts of a drawing, by the rules of docs/nest.md: outlines, with the holes and marks that lie inside them.
import { type Shape, overlap } from 'lamina';
import { boxOf } from '../art/trace.js';
import { intersects } from '../geometry.js';
import { type Outline, outlineOf } from '../jobs/messages.js';
import type { Leaf } from './measure.js';

const [MOSTLY, SAME_AREA] = [0.98, 0.999];
/** Of a part's size: how far the chords of its curves may stray. */
const FLATNESS = 3e-4;

export interface Part {
  /** Its outline is first. */
  leaves: Leaf[];
  outline: Outline;
  padding: number;
}

interface Node {
  leaf: Leaf;
  area: number;
  box: ReturnType<typeof boxOf>;
  isHole: boolean;
  part: { leaves: Leaf[]; shape: Shape };
}

/** `pageArea` is that of a background. This destroys the leaves' regions. */
export function findParts(leaves: readonly Leaf[], pageArea: number): Part[] {
  const isBackground = ({ stroke, region }: Leaf) =>
    leaves.length > 1 && stroke === 'none' && region.area > 0.99 * pageArea;
  const shapes = leaves.map(({ region }) => region);
  const nodes: Node[] = [];
  try {
    for (const leaf of leaves.toSorted((a, b) => b.region.area - a.region.area)) {
      if (isBackground(leaf)) {
        leaf.element.remove();
        continue;
      }
      const { region, stroke, closed, joined = [] } = leaf;
      const encloses = leaf.encloses && closed;
      const [area, box] = [region.area, boxOf(region)];
      const parent = nodes.findLast(
        (outer) =>
          outer.leaf.encloses &&
          outer.leaf.closed &&
          intersects(outer.box, box) &&
          (area < SAME_AREA * outer.area || stroke !== outer.leaf.stroke) &&
          overlap(region, {}, outer.leaf.region, {}).area > (encloses ? MOSTLY : 0.5) * area,
      );
      if (!parent && !closed)
        throw new Error(
          `${leaf.element.id ? `"${leaf.element.id}"` : 'a line'} is neither closed nor inside an outline; close it, or use the program lamina nest`,
        );
      const part = parent && !(parent.isHole && encloses) ? parent.part : { leaves: [], shape: region };
      const isHole = encloses && stroke !== 'none' && stroke === part.leaves.at(0)?.stroke;
      if (part.leaves.length > 0)
        shapes.push((part.shape = isHole ? part.shape.difference(region) : part.shape.union(region)));
      part.leaves.push(leaf, ...joined);
      nodes.push({ leaf, area, box, isHole, part });
    }
    return nodes
      .filter(({ leaf, part }) => part.leaves[0] === leaf)
      .map(({ part, box }) => ({
        leaves: part.leaves,
        outline: outlineOf(part.shape),
        padding: FLATNESS * Math.hypot(box[2] - box[0], box[3] - box[1]),
      }));
  } finally {
    for (const shape of shapes) shape.destroy();
  }
}
