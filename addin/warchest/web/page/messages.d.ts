// What python.js and worker.js send each other. The worker's first message holds the assets.

import type { Progress } from "#api";

export interface Question {
  name: string;
  json: string;
  files: Uint8Array[];
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "answer"; json: string; files: Uint8Array[] }
  | { kind: "damage" }
  | { kind: "death"; cause: string };
