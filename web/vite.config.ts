import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

// The browser itself then refuses to send anything anywhere. The editor's underlines are `data:` images.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

export default defineConfig({
  base: "./",
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  plugins: [
    {
      name: "content-security-policy",
      apply: "build",
      transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
    },
    VitePWA({
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,woff2,svg}"],
        maximumFileSizeToCacheInBytes: 8e6,
        clientsClaim: true,
      },
      manifest: {
        name: "Sandtable",
        short_name: "Sandtable",
        description: "Wargame combat: fights, odds and dice tables",
        theme_color: "#17324d",
        background_color: "#efe7d2",
        icons: [192, 512].flatMap((size) =>
          ["any", "maskable"].map((purpose) => ({
            src: `icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      },
    }),
  ],
});
