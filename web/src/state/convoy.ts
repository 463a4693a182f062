// The session of a single convoy attack.

import { CONVOY_MIGRATIONS } from "./migrations";
import { FightSession } from "./session";

export const convoy = new FightSession("convoy", "convoy", CONVOY_MIGRATIONS);
