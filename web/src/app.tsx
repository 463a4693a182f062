// The frame round every screen: the title, the tabs and the alerts.

import { registerSW } from "virtual:pwa-register";
import { signal } from "@preact/signals";
import { type JSX, render } from "preact";

import { anchorScrolling } from "./parts/anchoring";
import { Button } from "./parts/basics";
import { HistoryButton } from "./parts/history";
import { Alerts } from "./parts/overlays";
import { ignoreUnmeantPresses } from "./parts/presses";
import { Battle } from "./screens/battle";
import { Convoy } from "./screens/convoy";
import { Dice } from "./screens/dice";
import { Print } from "./screens/print";
import { Reinforce } from "./screens/reinforce";
import { Script } from "./screens/script";
import { Tables } from "./screens/tables";
import { followLink } from "./state/links";
import { attempt, dismissError } from "./state/notices";
import { PRINT, route, screenName } from "./state/route";
import { stored } from "./state/storage";

type Tab = { path: string; Screen: () => JSX.Element | null; icon: string };

const CONVOY: Tab = {
  path: "convoy",
  Screen: Convoy,
  icon: "M2 15c0-2 3-3 7-3V9h5v3c5 0 8 1 8 3s-4 3-10 3-10-1-10-3zM12 9V5h3",
};
const SCREENS: Tab[] = [
  CONVOY,
  { path: "battle", Screen: Battle, icon: "M3 8h18v12H3zl18 12m0-12L3 20M9 3v3m3-3v3m3-3v3" },
  { path: "reinforce", Screen: Reinforce, icon: "M12 2l9 5v10l-9 5-9-5V7zM8 13l4-4 4 4M8 17l4-4 4 4" },
  { path: "dice", Screen: Dice, icon: "M4 4h16v16H4zM8 8h1v1H8zM11.500 11.500h1v1h-1zM15 15h1v1h-1z" },
  {
    path: "script",
    Screen: Script,
    icon: "M12 3a3 3 0 100 6 3 3 0 000-6zM10 9c0 4-1 6-3 9h10c-2-3-3-5-3-9M5 21h14",
  },
  { path: "tables", Screen: Tables, icon: "M3 4h18v16H3zM3 9h18M3 14.500h18M9 4v16m6-16v16" },
];

const THEMES = ["auto", "light", "dark"];
const theme = stored("theme", "auto");
const update = signal<(() => unknown) | undefined>();

function Frame() {
  const shown = SCREENS.find(({ path }) => path === route.value.split("/")[0]) ?? CONVOY;
  document.title = `${screenName(shown.path)} · Sandtable`;
  document.documentElement.dataset.theme = theme.value;
  const turn = () => {
    theme.value = THEMES[THEMES.indexOf(theme.value) + 1] ?? "auto";
  };
  return (
    <>
      <Alerts />
      <header>
        <h1>
          <small>Sandtable</small> {screenName(shown.path)}
        </h1>
        <nav class="tabs" aria-label="Screens">
          {SCREENS.map((tab) => (
            <a
              key={tab.path}
              href={`#/${tab.path}`}
              aria-current={tab === shown ? "page" : undefined}
              onClick={dismissError}
            >
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={tab.icon} />
              </svg>
              {screenName(tab.path)}
            </a>
          ))}
        </nav>
        <HistoryButton />
        <Button kind="quiet" act={turn} label={`Theme: ${theme.value}`}>
          ◐<small>{theme.value}</small>
        </Button>
      </header>
      <main>
        {update.value && (
          <p class="warning row">
            A new version is ready. What you have saved stays. <Button act={update.value}>Update</Button>
          </p>
        )}
        <shown.Screen />
      </main>
    </>
  );
}

function App() {
  const [screen, game] = route.value.split("/");
  return screen === PRINT ? <Print game={game} /> : <Frame />;
}

export function start(root: HTMLElement): void {
  root.replaceChildren();
  render(<App />, root);
  ignoreUnmeantPresses();
  anchorScrolling(root);
  attempt(followLink);
  addEventListener("hashchange", () => location.hash.includes("?") && attempt(followLink));
  // A file that misses its target would otherwise replace the page.
  for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
  const reload = registerSW({
    onNeedRefresh() {
      // The old version's files go when the new one takes over, so every tab moves on with it.
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      update.value = () => reload();
    },
    // An installed app may stay open for weeks. Being offline is no fault.
    onRegisteredSW: (_, worker) =>
      document.addEventListener("visibilitychange", () => worker?.update().catch(() => {})),
  });
}
