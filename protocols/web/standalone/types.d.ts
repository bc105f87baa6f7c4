type Row = (number | boolean)[];

/** One position as a net sees it. */
interface Features {
  planes: ArrayLike<number | boolean>[];
  totals: Row;
  /** For each legal move, its features, and its one or two squares. */
  move(move: string): { features: Row; squares: number[] };
}

/** What the export says of the game and the net. */
interface Site {
  game: Game;
  encoder: string;
  moveFeatures: number;
  squaresAMove: number;
  onlyPicker: string | null;
  levels: { temperature: number; breadth: number }[];
  temperature: number;
  variedPlies: number;
  shortlist: number | null;
  valueWeight: number;
  recordHeader: object;
}
