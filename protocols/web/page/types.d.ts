// The JSON of the routes, and what the page keeps of a game.

type Rules = Record<string, string | number | boolean>;

interface Piece {
  name: string;
  side: number;
  shape: "image" | "tile" | "stone" | "cross" | "ring";
  image: string;
  kanji: string;
  latin: string;
  promoted: boolean;
}

interface Game {
  name: string;
  title: string;
  sides: string[];
  style: "chequered" | "ruled" | "baize" | "points" | "hash";
  pieces: Record<string, Piece>;
  starts: Record<string, string>;
  settings: { name: string; choices: (string | number)[]; default: string | number }[];
  levels: number;
  pickers: string[];
  picker: string;
  lines: number;
  nets: string[];
}

interface Line {
  game: string;
  rules: Rules;
  start: string | null;
  moves: string[];
}

interface Gesture {
  source: string | null;
  target: string | null;
  becomes: string | null;
  label: string | null;
}

interface Move extends Gesture {
  move: string;
  side: number;
  latin: string;
  kanji: string;
}

interface Outcome {
  winner: number | null;
  reason: string;
}

interface Board {
  files: string[];
  ranks: string[];
  cells: string[];
  hands: Record<string, number>[];
  check: string | null;
  forbidden: string[];
  tally: number[];
}

interface View extends Board {
  text: string;
  ply: number;
  turn: number;
  legal: Move[];
  history: Move[];
  outcome: Outcome | null;
}

interface Choice {
  move: string;
  ranked: { move: string; policy: number | null; chances: { expected: number } | null }[];
}

interface NetPlayer {
  net: string;
  level: number;
  picker: string;
}

type MoveRequest = Line & Partial<NetPlayer> & { temperature?: number; multipv?: number };
type RecordRequest = Line & { players: string[]; resigned: number | null; save_as?: string };
type Pasted = Omit<Line, "game"> & { players: string[] };

/** The server, or the same answers worked out in the browser. */
interface Backend {
  games(): Promise<{ games: Game[] }>;
  view(request: Line & { ply: number | null }): Promise<View>;
  move(request: MoveRequest): Promise<Choice>;
  graph(request: Line & { net: string }): Promise<{ expected: number[] }>;
  read(request: { game: string; rules: Rules; text: string }): Promise<Pasted>;
  record(request: RecordRequest): Promise<{ name: string; text: string; saved: string | null }>;
}

interface Sitting {
  id: string;
  line: Line;
  /** By side; null is the person. */
  players: (NetPlayer | null)[];
  /** The names in the record that it started from. */
  origin: string[];
  /** Whether anything happened here, and not only in that record. */
  played: boolean;
  resigned: number | null;
  /** The position on show; null follows the game. */
  ply: number | null;
  flipped: boolean;
  paused: boolean;
  insight: boolean;
}

interface Preferences {
  theme: string;
  lettering: string;
  speed: number;
}

interface Point {
  x: number;
  y: number;
}
