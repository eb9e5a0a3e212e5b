import type { Game } from "../engine/protocol";

/** A cell's side on the screen, where a mark's radius is 10. */
const CELL = 34;
const MARGIN = 14;

/** In radians. A positive pitch looks down on the layers. */
export interface Angle {
  yaw: number;
  pitch: number;
}

export const FIRST_ANGLE: Angle = { yaw: 0.33, pitch: 0.5 };

export function turned({ yaw, pitch }: Angle, right: number, down: number): Angle {
  return { yaw: yaw - right, pitch: Math.min(Math.max(pitch + down, 0.12), 0.9) };
}

export interface Point {
  x: number;
  y: number;
}

export interface Projection {
  /** Whole coordinates are the centres of cells. */
  at: (layer: number, row: number, column: number) => Point;
  layerGap: number;
  viewBox: string;
}

/** A parallel projection, with the layers so far apart that at first none hides another. */
export function project(game: Game, { yaw, pitch }: Angle): Projection {
  const { layers, rows, columns } = game;
  const firstDepth = rows * Math.cos(FIRST_ANGLE.yaw) + columns * Math.sin(FIRST_ANGLE.yaw);
  const layerGap = CELL * firstDepth * Math.tan(FIRST_ANGLE.pitch) * Math.cos(pitch);
  const radius = (CELL * Math.hypot(rows, columns)) / 2;
  const height = (layers - 1) * layerGap + 2 * (radius * Math.sin(pitch) + MARGIN);
  return {
    at: (layer, row, column) => {
      const across = CELL * (column - (columns - 1) / 2);
      const near = CELL * (row - (rows - 1) / 2);
      const depth = across * Math.sin(yaw) + near * Math.cos(yaw);
      return {
        x: across * Math.cos(yaw) - near * Math.sin(yaw),
        y: depth * Math.sin(pitch) - (layer - (layers - 1) / 2) * layerGap,
      };
    },
    layerGap,
    viewBox: `${-radius - 2} ${-height / 2} ${2 * radius + 4} ${height}`,
  };
}
