// Run by Node during an export, in a folder that holds entry.js and these sources.

import { build } from "esbuild";

await build({
  entryPoints: ["entry.js"],
  outfile: "main.js",
  bundle: true,
  format: "esm",
  minify: true,
  sourcemap: true,
  target: "es2023",
});
