// The twin of nets/encoders/compiled/chess_families.py.

import { layOut } from "./token-row.js";

export const TABLE = layOut({
  place: [2, 6, 2, 64],
  toTheirKing: [2, 6, 11, 7],
  toOwnKing: [2, 5, 7, 4],
  mobility: [2, 5, 12, 3, 2],
  structure: [2, 6, 3, 3, 3, 2],
  passer: [2, 6, 6, 4, 2],
  passage: [2, 4, 3, 2, 2],
  filePawns: [8, 2, 6, 6],
  shelter: [2, 4, 3, 4, 5],
  danger: [2, 6, 5, 2, 3, 3],
  chance: [2, 6, 3, 4, 3, 2],
  capture: [2, 6, 5, 4, 2, 2],
  bestCapture: [2, 7, 4, 2, 2],
  trap: [2, 4, 4, 4, 2],
  ring: [2, 3, 3, 3, 3, 2, 2],
  checks: [2, 4, 2, 2, 3, 3, 2],
  mate: [2, 4, 6, 4],
  army: [2, 3, 3, 3, 3, 2],
  standoff: [5, 5, 3, 2, 2],
  initiative: [4, 4, 4, 4],
  evasions: [3, 3, 3],
});
