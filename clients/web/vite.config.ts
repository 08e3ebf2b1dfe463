import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig } from "vitest/config";

const BUILT = resolve(import.meta.dirname, "../../app/page/built");

/** The server sends these as they are, and never compresses anything itself. */
const precompress: Plugin = {
  name: "precompress",
  apply: "build",
  closeBundle: {
    order: "post",
    sequential: true,
    handler() {
      for (const name of readdirSync(BUILT, { recursive: true, encoding: "utf8" })) {
        if (!/\.(js|css|html|svg|bin|webmanifest)$/.test(name)) continue;
        const path = resolve(BUILT, name);
        writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
        writeFileSync(`${path}.br`, brotliCompressSync(readFileSync(path)));
      }
    },
  },
};

export default defineConfig({
  build: { outDir: BUILT, emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
  server: {
    proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } },
    fs: { allow: ["../.."] },
  },
  test: { include: ["tests/**/*.test.ts"], testTimeout: 300_000 },
  plugins: [
    VitePWA({
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: "បេះដូង · Hearts",
        short_name: "បេះដូង",
        description: "លេងបៀរបេះដូង · Play Hearts, online or offline",
        lang: "km",
        theme_color: "#08301f",
        background_color: "#14694a",
        icons: [192, 512].flatMap((size) =>
          ["any", "maskable"].map((purpose) => ({
            src: `/icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      },
      workbox: {
        globPatterns: ["**/*.{js,css,html,svg,bin,woff2}"],
        navigateFallbackAllowlist: [/^\/(\?.*)?$/],
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        sourcemap: false,
      },
    }),
    precompress,
  ],
});
