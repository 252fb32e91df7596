/** The messages that the module takes or builds up. The models in bridge/protocol define them all. */

export type Message = { kind: string; [field: string]: unknown };
export type Send = (message: Message) => void;

export type Place = { x: number; y: number; elevation: number; level: string };
export type Action =
  | "walk" | "crawl" | "swim" | "climb" | "fly" | "burrow" | "jump" | "forced" | "fall" | "place";
export type Waypoint = Place & { action: Action };
export type Health = { value: number; maximum: number; temporary: number };
export type DoorState = "closed" | "open" | "locked";

export type AboutToken = { scene_id: string; token_id: string };
export type AboutDoor = { scene_id: string; wall_id: string; state: DoorState };
export type AboutTokens = { scene_id: string; token_ids: string[] };
export type Precondition = ({ kind: "token"; place: Place } & AboutToken) | ({ kind: "door" } & AboutDoor);

export type TerrainRegion = {
  name: string;
  colour: string;
  outlines: { points: number[]; hole: boolean }[];
  difficult: boolean;
  bottom: number | null;
  top: number | null;
  level: string;
};

export type Parts = {
  move: AboutToken & { path: Waypoint[] };
  damage: AboutToken & { amount: number; damage_type: string };
  restore: AboutToken & { hit_points: number; temporary: number };
  condition: AboutToken & { condition: "prone" | "squeezing"; active: boolean };
  door: AboutDoor;
  card: AboutToken & {
    key: string;
    html: string;
    gm_html: string;
    rolls: object[];
    visibility: "public" | "gm" | "blind";
  };
  "remove-card": { key: string };
  combat: AboutTokens;
  "leave-combat": AboutTokens;
  terrain: { scene_id: string; regions: TerrainRegion[] };
  journal: { title: string; pages: [string, string][] };
};
export type Part = { [Kind in keyof Parts]: { kind: Kind } & Parts[Kind] }[keyof Parts];

export type Command = { id: string; world: string; browser: string; expects: Precondition[]; parts: Part[] };

export type PartResult = {
  status: "done" | "partial" | "failed" | "skipped" | "unknown";
  reason?: string;
  altered?: boolean;
  place?: Place;
  lost?: number;
  lost_temporary?: number;
  health?: Health;
  joined?: string[];
};
export type Outcome = {
  status: "done" | "partial" | "refused" | "unsent";
  reason?: string;
  parts?: PartResult[];
};

/** One kind of part. What happened is always read from the world, never assumed. */
export type Handler<Kind extends keyof Parts, Before = undefined> = {
  /** What `readBack` needs to know of the world as it was. It is stored, so it must be plain data. */
  before?(part: Parts[Kind]): Before;
  /** `stamp` names the command, and marks the documents that it writes. */
  apply(part: Parts[Kind], stamp: string): Promise<unknown>;
  /** `finished` is false if `apply` was cut off. `before` is missing if another browser ran it. */
  readBack(part: Parts[Kind], known: { stamp: string; before?: Before; finished: boolean }): PartResult;
};

export type Trial = {
  skill: string;
  ability: string;
  save: boolean;
  edge: "normal" | "advantage" | "disadvantage";
};
export type AskRoll = AboutToken & Trial & { actor_name: string; prompt: string };
export type Request =
  | { kind: "search"; text: string; limit: number }
  | { kind: "actor"; uuid: string }
  | ({ kind: "roll" } & AskRoll)
  | { kind: "self-check" };

export type ToModule =
  | { kind: "code"; code: string }
  | { kind: "paired"; secret: string }
  | { kind: "follow" }
  | { kind: "ping" }
  | { kind: "run"; command: Command; recall: boolean }
  | { kind: "ask"; request_id: string; request: Request }
  | { kind: "cancel"; request_id: string };
