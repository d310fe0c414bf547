declare module 'cdt2d' {
  /** The triangles of a constrained Delaunay triangulation, as indices of points. */
  export default function triangulate(
    points: number[][],
    edges: number[][],
    options: { exterior: boolean },
  ): number[][];
}
