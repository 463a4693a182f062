// What a version of the app stored in a browser, from the fixtures.

import { readFileSync } from "node:fs";
import { fixture } from "./player.js";

const textOf = (name) => readFileSync(fixture(name), "utf8");

/** A file's `bytes` are given as `{ text }`, or as `{ fixture }` for those of another fixture. */
export const browserData = (name) =>
  JSON.parse(textOf(name), (key, value) =>
    key === "bytes" && value.fixture ? { text: textOf(value.fixture) } : value,
  );

/** Puts the data into a browser where the app is open, and reloads it. `files` is short for records of fixtures. */
export async function restore(page, { local, files = {}, records = {} }) {
  const fileRecords = Object.entries(files).map(([key, { name, version }]) => [
    key,
    { version, file: { name, bytes: { text: textOf(name) }, lastModified: 1 } },
  ]);
  await page.evaluate(
    async ([local, records]) => {
      for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
      const opening = indexedDB.open("sandtable");
      await new Promise((opened) => opening.addEventListener("success", opened));
      const writing = opening.result.transaction("files", "readwrite");
      const withBytes = (key, value) => (key === "bytes" ? new TextEncoder().encode(value.text).buffer : value);
      for (const [key, record] of JSON.parse(records, withBytes)) writing.objectStore("files").put(record, key);
      await new Promise((written) => writing.addEventListener("complete", written));
    },
    [local, JSON.stringify([...fileRecords, ...Object.entries(records)])],
  );
  await page.reload();
}
