// Run by Node during an export, in a folder that holds entry.js and these sources.

import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["entry.js"],
  outfile: "main.js",
  bundle: true,
  format: "esm",
  metafile: true,
  minify: true,
  sourcemap: true,
  target: "es2023",
});
// For the list of licences.
console.log(JSON.stringify(Object.keys(metafile.inputs)));
