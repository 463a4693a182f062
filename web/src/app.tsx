// The frame round every screen: the title, the tabs and the notices.

import { registerSW } from "virtual:pwa-register";
import { signal } from "@preact/signals";
import { render } from "preact";

import { Button, capital } from "./parts/basics";
import { PageNotice } from "./parts/overlays";
import { Battle } from "./screens/battle";
import { Convoy } from "./screens/convoy";
import { Reinforce } from "./screens/reinforce";
import { Script } from "./screens/script";
import { Tables } from "./screens/tables";
import { followLink } from "./state/links";
import { attempt, dismiss } from "./state/notices";
import { route } from "./state/route";
import { storageTrouble, stored } from "./state/storage";

const CONVOY = {
  path: "convoy",
  Screen: Convoy,
  icon: "M2 15c0-2 3-3 7-3V9h5v3c5 0 8 1 8 3s-4 3-10 3-10-1-10-3zM12 9V5h3",
};
const SCREENS = [
  CONVOY,
  { path: "battle", Screen: Battle, icon: "M3 8h18v12H3zl18 12m0-12L3 20M9 3v3m3-3v3m3-3v3" },
  { path: "reinforce", Screen: Reinforce, icon: "M12 2l9 5v10l-9 5-9-5V7zM8 13l4-4 4 4M8 17l4-4 4 4" },
  { path: "script", Screen: Script, icon: "M5 3h10l4 4v14H5zM9 9h3M9 13h6M9 17h6" },
  { path: "tables", Screen: Tables, icon: "M3 4h18v16H3zM3 9h18M3 14.500h18M9 4v16m6-16v16" },
];

const THEMES = ["auto", "light", "dark"];
const theme = stored("theme", "auto");
const update = signal<(() => unknown) | undefined>();

function App() {
  const shown = SCREENS.find(({ path }) => path === route.value.split("/")[0]) ?? CONVOY;
  document.title = `${capital(shown.path)} · Sandtable`;
  document.documentElement.dataset.theme = theme.value;
  const turn = () => {
    theme.value = THEMES[THEMES.indexOf(theme.value) + 1] ?? "auto";
  };
  return (
    <>
      <header>
        <h1>
          <small>Sandtable</small> {capital(shown.path)}
        </h1>
        <nav class="tabs" aria-label="Screens">
          {SCREENS.map(({ path, icon }) => (
            <a key={path} href={`#/${path}`} aria-current={path === shown.path ? "page" : undefined} onClick={dismiss}>
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={icon} />
              </svg>
              {capital(path)}
            </a>
          ))}
        </nav>
        <Button kind="quiet" act={turn} label={`Theme: ${theme.value}`}>
          ◐ {theme.value}
        </Button>
      </header>
      <main>
        {update.value && (
          <p class="warning row">
            A new version is ready. What you have saved stays. <Button act={update.value}>Update</Button>
          </p>
        )}
        {storageTrouble.value && (
          <p class="warning" role="alert">
            This browser cannot store your work, so download what you want to keep. {storageTrouble.value}
          </p>
        )}
        <shown.Screen />
        <PageNotice />
      </main>
    </>
  );
}

export function start(root: HTMLElement): void {
  root.replaceChildren();
  render(<App />, root);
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
