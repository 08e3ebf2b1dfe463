import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

const NAMES = [
  process.env.CHROMIUM ?? "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
const folders = (process.env.PATH ?? "").split(delimiter);

const firstOf = (...names: string[]) =>
  names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);

/** A name for the test server that browsers do not trust as they do 127.0.0.1. */
export const PLAIN_HOST = "hearts.test";

/** The whole browser, which reads a profile's settings. */
export const withProfile = {
  executablePath: firstOf(...NAMES),
  args: [
    "--disable-gpu",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ],
};

/** The shell makes no windows, which saves a third of the tests' work. */
export const launchOptions = {
  ...withProfile,
  executablePath: firstOf(process.env.CHROMIUM ?? "chromium-headless-shell", ...NAMES),
};
