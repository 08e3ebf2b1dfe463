import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin, transformWithEsbuild } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const BUILT = resolve(import.meta.dirname, "../../app/page/built");

/** A classic script ahead of the rest, in a file because the server's policy forbids inline ones. */
function guard(): Plugin {
  let fileName = "";
  return {
    name: "guard",
    apply: "build",
    async buildStart() {
      const path = resolve(import.meta.dirname, "src/guard.js");
      const { code } = await transformWithEsbuild(readFileSync(path, "utf8"), path, {
        target: "es5",
        minify: true,
      });
      fileName = `assets/guard-${createHash("sha256").update(code).digest("hex").slice(0, 8)}.js`;
      this.emitFile({ type: "asset", fileName, source: code });
    },
    transformIndexHtml: (html) =>
      html.replace('<script type="module"', `<script src="./${fileName}"></script>\n    $&`),
  };
}

/** After the service worker is made, since it must not cache the library that others import. */
const finish: Plugin = {
  name: "finish",
  apply: "build",
  closeBundle: {
    order: "post",
    sequential: true,
    handler() {
      cpSync(resolve(import.meta.dirname, "../js/served"), resolve(BUILT, "client"), {
        recursive: true,
      });
      // The server sends these as they are, and never compresses anything itself.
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
  // Every address is relative, so that one build works under any base path.
  base: "./",
  build: {
    // No newer than what src/guard.js lets in.
    target: ["chrome85", "firefox79", "safari14"],
    outDir: BUILT,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    rollupOptions: {
      // A chunk that two others import could not be fetched again after a failure, so none is made.
      output: { experimentalMinChunkSize: 8000 },
      // The page needs the queue from its first frame, so it does not wait for `hearts.offline()`.
      onwarn: (warning, warn) => /also statically imported/.test(warning.message) || warn(warning),
    },
  },
  server: {
    proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } },
    fs: { allow: ["../.."] },
  },
  plugins: [
    guard(),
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
            src: `icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      },
      workbox: {
        globPatterns: ["**/*.{js,css,html,svg,bin,woff2}"],
        // public/earlier-bots.js keeps these for a device that needs them.
        globIgnores: ["**/weights-1*.bin"],
        navigateFallback: null,
        // The first to answer a request wins, and a link may be opened in a frame.
        importScripts: ["links.js", "framed.js", "earlier-bots.js"],
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        sourcemap: false,
      },
    }),
    finish,
  ],
});
