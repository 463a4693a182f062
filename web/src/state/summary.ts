// What the engine says of a set-up before any fight.

import { ask, type JsonValue, type SetupSummary } from "../engine";
import { type Reply, useReply } from "./work";

export const useSummary = (setup: JsonValue): Reply<SetupSummary> =>
  useReply([setup], (signal) => ask("check", setup, { signal }));
