// Times warm calls of spglsl. It reads a job from one JSON file, and writes results to another.
const fs = require("fs");
const { spglslAngleCompile } = require("spglsl");

async function timed(shader) {
  const start = performance.now();
  const result = await spglslAngleCompile({
    mainFilePath: `shader.${shader.stage}`,
    mainSourceCode: shader.source,
    language: shader.stage === "vert" ? "Vertex" : "Fragment",
    compileMode: "Optimize",
    minify: true,
    mangle: true,
  }).catch(() => ({ valid: false }));
  return [(performance.now() - start) / 1000, result.valid ? result.output : null];
}

async function main() {
  const job = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
  const best = [];
  for (let round = 0; round < job.repeat; round++) {
    for (const [index, shader] of job.shaders.entries()) {
      const run = await timed(shader);
      if (!round || run[0] < best[index][0]) best[index] = run;
    }
  }
  fs.writeFileSync(process.argv[3], JSON.stringify(best));
}

main();
