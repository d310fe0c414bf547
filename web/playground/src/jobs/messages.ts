// What the page and its worker say to each other. Shapes cannot cross, so they go as their outlines.
import { type Item, type NestOptions, type Nesting, type Pose, type Separation, Shape, type Vec2 } from 'lamina';

export type Outline = number | Vec2[][];

export const outlineOf = (shape: Shape): Outline => shape.circleRadius || shape.rings();
export const shapeOf = (outline: Outline): Shape =>
  typeof outline === 'number' ? Shape.circle(outline) : Shape.fromRings(outline, { fill: 'nonzero' });

export interface Jobs {
  separate: {
    task: {
      items: (Omit<Item, 'shape'> & { outline: Outline })[];
      gap: number;
      container?: Outline;
      containerPose?: Pose;
    };
    result: Separation;
  };
  nest: {
    task: {
      parts: { outline: Outline; padding: number }[];
      copies: number;
      options: Omit<NestOptions, 'sheet' | 'progress'>;
    };
    result: Nesting;
  };
}

export type Request = { [Kind in keyof Jobs]: { kind: Kind; task: Jobs[Kind]['task'] } }[keyof Jobs];

/** A job reports the share of its time that has gone, gives ever better results, and then ends or fails. */
export interface Reply<Result> {
  share?: number;
  result?: Result;
  ended?: boolean;
  error?: string;
}
