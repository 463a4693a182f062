// What a version of the app stored in a browser, from the fixtures.

import { readFileSync } from "node:fs";
import { fixture } from "./player.js";

export const browserData = (name) => JSON.parse(readFileSync(fixture(name), "utf8"));

/** Puts the data into a browser where the app is open, and reloads it. */
export async function restore(page, { local, files }) {
  await page.evaluate(
    async ([local, files]) => {
      for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
      const opening = indexedDB.open("sandtable");
      await new Promise((opened) => opening.addEventListener("success", opened));
      const writing = opening.result.transaction("files", "readwrite");
      for (const [key, { text, name, version }] of files) {
        writing
          .objectStore("files")
          .put({ version, file: { name, bytes: new TextEncoder().encode(text).buffer, lastModified: 1 } }, key);
      }
      await new Promise((written) => writing.addEventListener("complete", written));
    },
    [
      local,
      Object.entries(files).map(([key, one]) => [key, { ...one, text: readFileSync(fixture(one.name), "utf8") }]),
    ],
  );
  await page.reload();
}
