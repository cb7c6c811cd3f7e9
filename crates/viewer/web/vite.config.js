// The binary embeds exactly three files, by these names.
export default {
  base: "./",
  build: {
    modulePreload: false,
    chunkSizeWarningLimit: 1024,
    rolldownOptions: { output: { entryFileNames: "viewer.js", assetFileNames: "viewer[extname]" } },
  },
};
