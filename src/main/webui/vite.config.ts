import { defineConfig } from "vite";

// The service refuses a page from another origin, so the development proxy gives the service's own.
const service = {
  target: process.env.DROVER_URL ?? "http://127.0.0.1:8080",
  headers: { origin: process.env.DROVER_URL ?? "http://127.0.0.1:8080" },
  changeOrigin: true,
};

export default defineConfig({
  base: "./",
  build: {
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    // Libraries mark their modules "use client" for servers that render React.
    rolldownOptions: { checks: { pluginTimings: false, moduleLevelDirective: false } },
  },
  server: { proxy: { "/api": service, "/q": service, "/sign-in.json": service } },
});
