import { join } from "node:path";

import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const distDirectory = join(import.meta.dirname, "../dist");

export default defineConfig({
    // Relative URLs let the site be served from any directory.
    base: "./",
    plugins: [
        // A service worker caches the whole site. A new version takes over once its tabs are closed.
        VitePWA({
            injectRegister: "script-defer",
            manifest: false,
            workbox: {
                globPatterns: ["**/*.{html,css,js,wasm,svg,woff2}"],
                maximumFileSizeToCacheInBytes: 16 * 1024 * 1024,
                clientsClaim: true,
            },
        }),
    ],
    resolve: {
        alias: {
            "warren-maps": join(distDirectory, "package/browser.js"),
        },
    },
    build: {
        outDir: join(distDirectory, "playground"),
        emptyOutDir: true,
        target: "es2025",
        license: { fileName: "licenses.txt" },
        assetsInlineLimit: 0,
        reportCompressedSize: false,
        rolldownOptions: { checks: { pluginTimings: false } },
    },
    preview: { host: "127.0.0.1" },
});
