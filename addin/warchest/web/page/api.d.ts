// What the page asks of Python, and what it gets back. `web/api/` answers.
// Every string may hold a user's text, and is only ever shown as text.

export interface FileData {
  name: string;
  data: Uint8Array;
}

/** What has been typed since the file was opened, by sheet, row and header. "" empties a cell. */
export type Draft = Record<string, Record<number, Record<string, string>>>;

export type Severity = "error" | "warning" | "note";

export interface Finding {
  severity: Severity;
  code: string;
  message: string;
  sheet: string | null;
  row: number | null;
  /** The header of the cell at fault. */
  header: string | null;
}

export interface Row {
  /** Its number on the sheet. */
  row: number;
  /** By header, without the empty ones. */
  cells: Record<string, string>;
  /** Headers whose cell is a formula or is merged, and so cannot be edited here. */
  fixed: string[];
  /** The turn that it counts for, which an empty Turn takes from the row above. */
  turn: string | null;
  when: "past" | "now" | "later" | null;
  /** Its order, event or rule in the proper spelling: the key into `Choices.verbs`. */
  verb: string | null;
  cost: string;
  /** The text of its Check cell, which starts with a symbol and a word. */
  flag: string;
  state: Severity | "ok" | "unsure" | null;
  /** The headers of the cells that have an error or a warning. */
  faulty: string[];
}

export interface Table {
  sheet: string;
  kind: "orders" | "events" | "battles" | "rules" | "settings" | "setup";
  about: string;
  /** The columns that can be typed in, Note included. */
  columns: { header: string; help: string }[];
  hasCost: boolean;
  isEditable: boolean;
  /** The rows that hold anything, top to bottom. */
  rows: Row[];
  /** A new row gets this number, or the one after the draft's highest if that is higher. */
  firstFreeRow: number;
  /** The cells that a new row starts with, such as this turn's Turn. */
  newRow: Record<string, string>;
}

export interface ColumnChoices {
  help: string;
  names: string[];
  /** Whether the cell takes several names, and what separates them. */
  separator: string | null;
}

/** What a table's cells offer. Any other text may still be typed. */
export interface Choices {
  /** The column whose value decides the other columns' choices: Order, Event, Rule or Setting. */
  verbColumn: string | null;
  /** For each such value: what it does, and the columns that it uses. */
  verbs: Record<string, { about: string; columns: Record<string, ColumnChoices> }>;
  /** The choices that hold in every row. */
  columns: Record<string, ColumnChoices>;
}

export interface Dashboard {
  nation: string;
  status: string;
  state: Severity | "ok" | "unsure";
  isLocked: boolean;
  /** Empty while a setup error makes them unsure. */
  balances: { resource: string; available: string; spent: string; left: string; income: string }[];
  lines: { label: string; text: string }[];
}

/** The open workbook's verdict. */
export interface View {
  role: "player" | "referee";
  game: { id: string; title: string };
  campaign: string | null;
  turn: string;
  /** Whose file it is, if the role is player. */
  player: string | null;
  sheets: { name: string; kind: Table["kind"]; nation: string | null; errors: number }[];
  /** The sheet that was asked for. With none: a player's orders, or a master's Events. */
  table: Table;
  /** If that table is a nation's orders. */
  dashboard: Dashboard | null;
  /** The errors and warnings that no row of that table shows. */
  elsewhere: Finding[];
}

export interface Opened {
  /** The file as the page keeps it. One that cannot be edited has become an .xlsx of its values. */
  file: FileData;
  remarks: string[];
  news: { heading: string; texts: string[] }[];
  view: View;
}

export interface ForSale {
  item: string;
  kind: string | null;
  price: string;
  working: string;
  /** The places in which it can be bought now. Empty if it needs none, or takes any text. */
  places: string[];
  needsWhere: boolean;
}

export interface Listing {
  title: string;
  about: string;
  headers: string[];
  rows: string[][];
}

export interface Submitted {
  name: string;
  nation: string | null;
  status: "legal" | "illegal" | "unreadable";
  findings: Finding[];
}

export interface CheckedInbox {
  files: Submitted[];
  /** The names of the files whose orders the master already has. */
  accepted: string[];
  warnings: string[];
}

/** How a master's turn stands. */
export interface Standing {
  summary: string;
  nations: { name: string; state: "accepted" | "awaited" | "out" | "idle"; hasGo: boolean }[];
  errors: Finding[];
  hasBattles: boolean;
  canUpgrade: boolean;
}

/** What a referee's step did. Its sentences name the page's buttons, never a command. */
export interface Step {
  /** The new master, which the page must then open. Null if it is unchanged, or the step refused. */
  file: FileData | null;
  isRefused: boolean;
  summary: string;
  groups: { title: string; findings: Finding[] }[];
  files: Submitted[];
}

type On<More = object> = { draft: Draft } & More;

/**
 * Each call's arguments and answer. A user's mistake rejects with a `Refusal`, and changes nothing.
 * Calls with a draft work on the file that was last opened, with that draft typed in.
 */
export interface Calls {
  about: [object, { version: string; games: { id: string; title: string }[] }];
  create: [{ game: string }, FileData];
  example: [{ game: string; role: View["role"] }, { file: FileData; inbox: FileData[] }];
  importMap: [
    { file: FileData; ownRules: boolean },
    { file: FileData; remarks: { heading: string; texts: string[] }[] },
  ];
  open: [{ file: FileData }, Opened];
  view: [On<{ sheet: string | null }>, View];
  choices: [On<{ sheet: string }>, Choices];
  /** The workbook with the draft and fresh flags. */
  save: [On, { file: FileData; remarks: string[] }];

  forSale: [On<{ nation: string }>, ForSale[]];
  howMany: [On<{ nation: string; item: string; where: string }>, { number: number; why: string }];
  /** `what` is a figure's name or a row's number. With "", it explains the whole turn. */
  why: [On<{ nation: string; what: string; where: string }>, string[]];
  /** This turn's figures, each with its working. */
  figures: [On<{ nation: string }>, Listing];
  explain: [{ code: string }, string[]];

  standing: [On, Standing];
  position: [On, Listing];
  /** One nation's handout or, with null, a zip of all. */
  handouts: [On<{ nation: string | null; live: boolean }>, FileData];
  checkInbox: [On<{ files: FileData[] }>, CheckedInbox];
  flaggedCopy: [On<{ files: FileData[]; name: string }>, FileData];
  accept: [On<{ files: FileData[] }>, Step];
  battles: [On, Step];
  advance: [On<{ force: boolean }>, Step];
  upgrade: [On, Step];
  report: [
    On<{ isPublic: boolean; form: "html" | "xlsx" }>,
    { file: FileData; warnings: string[] },
  ];
}

export interface Progress {
  text: string;
  /** From 0 to 1, if it is known. */
  done: number | null;
}

export type Call = <Name extends keyof Calls>(
  name: Name,
  args: Calls[Name][0],
  onProgress?: (progress: Progress) => void,
) => Promise<Calls[Name][1]>;
