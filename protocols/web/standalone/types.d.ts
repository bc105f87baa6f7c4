type Row = (number | boolean)[];

/** One position as a net sees it. */
interface Features {
  planes: ArrayLike<number | boolean>[];
  totals: Row;
  /** For each legal move, its features, and its one or two squares. */
  move(move: string): { features: Row; squares: number[] };
}

/** One position as the core reads it. */
interface Packed {
  board: number[];
  move(move: string): number[];
}

type Files = Record<string, ArrayBuffer>;

/** One game, as a record has it. */
interface Written {
  start?: string | null;
  rules?: Rules;
  words?: string[];
  players?: string[];
  ratings?: (string | undefined)[];
  /** From the side to move at the end. */
  outcome?: (turn: number) => Outcome | null;
}

interface RecordFormat {
  suffix: string;
  signs: RegExp;
  split(text: string): string[];
  parse(text: string, game: string): Written;
  readMove?: (position: import("./position.js").Position, word: string) => string | undefined;
}

interface Records {
  formats: RecordFormat[];
  /** Of files that are not in Unicode. */
  encoding?: string;
}

/** For the side to move. */
interface Chances {
  win: number;
  draw: number;
  loss: number;
  expected: number;
}

interface Net {
  site: Site;
  /** Where the levels have a net of their own, how one of them plays. Null is full strength. */
  likeAPerson?(
    position: import("./position.js").Position,
    level: number,
  ): { picker: typeof import("./pickers.js").PICKERS.policy; temperature: number } | null;
  /** Each move's log-probability, and the mover's expected result. */
  evaluate(
    position: import("./position.js").Position,
  ): Promise<{ logPolicy: Map<string, number>; expected: number }>;
  chances(positions: import("./position.js").Position[]): Promise<Chances[]>;
}

/** What the export says of the game and the net. */
interface Site {
  game: Game;
  /** The checksum of the page's own code. */
  page: number;
  files: Record<string, { size: number; checksum: number }>;
  encoder: string;
  /** Of a net of planes. */
  moveFeatures: number;
  squaresAMove: number;
  /** Of an NNUE: the core's arguments, and each tensor's number, size and size of scales. */
  shape: number[];
  tensors: number[][];
  /** Of the net that plays the levels, if there is one. */
  human: Pick<Site, "shape" | "tensors"> & {
    levels: Record<"rating" | "temperature" | "care" | "technique", number>[];
  };
  onlyPicker: string | null;
  levels: { temperature: number; breadth: number; sacrifices: boolean }[];
  temperature: number;
  variedPlies: number;
  shortlist: number | null;
  valueWeight: number;
  review: Record<
    "scale" | "spread" | "slope" | "bend" | "threshold" | "expert" | "blunder" | "plies",
    number
  >;
  recordHeader: object;
}
