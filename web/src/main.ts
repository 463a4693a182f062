// Loads the app, which waits for the engine, and says so if that fails.

import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/controls.css";
import "./styles/games.css";
import "./styles/choices.css";
import "./styles/reports.css";
import "./styles/editor.css";
import "../../src/report/html/world_map.css";
import "../../src/report/html/slider.js";

const root = document.getElementById("app") ?? document.body;

import("./app")
  .then(({ start }) => start(root))
  .catch((thrown: Error) => root.querySelector("p")?.replaceChildren(thrown.message));
