/** Compiles `bindings/wasm` into `web/generated`, and first installs Rust's target if that is missing. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { PROJECT, giveUp, outputOf, run, targetFolder } from "./programs.ts";

const TARGET = "wasm32-unknown-unknown";
/** conda-forge has both a compiler and the target's library at this version. */
const CONDA_RUST = "1.96.0";
/** The deepest rules need more stack than the usual megabyte. This is what Linux gives a program. */
const STACK_BYTES = 8 << 20;

const target = targetFolder();

function hasTarget(): boolean {
  return existsSync(outputOf("rustc", "--print", "target-libdir", "--target", TARGET) ?? "");
}

/** Makes `cargo` a compiler that has the target. Where rustup has none to give, conda-forge has one. */
function provideTarget(): void {
  const toolchain = join(target, "browser-toolchain");
  if (hasTarget() || (!existsSync(toolchain) && run("rustup", "target", "add", TARGET))) {
    return;
  }
  if (!existsSync(toolchain)) {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    run("micromamba", "create", "--yes", "--quiet", "--prefix", toolchain, ...channel, ...packages);
  }
  process.env.PATH = [join(toolchain, "bin"), process.env.PATH].join(delimiter);
  if (!hasTarget()) {
    giveUp(
      `Rust has no ${TARGET} target here. Run \`rustup target add ${TARGET}\`, ` +
        "or install micromamba, and this script will take the target from conda-forge.",
    );
  }
}

function compile(): string {
  const flags = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${STACK_BYTES}`];
  const config = `target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
  const options = ["--locked", "--profile", "web", "--target", TARGET, "--config", config];
  if (!run("cargo", "build", "--package", "sprague-wasm-module", ...options)) {
    giveUp("The library did not compile to WebAssembly. Cargo's message is above.");
  }
  return join(target, TARGET, "web", "sprague_wasm_module.wasm");
}

const ownPath = process.env.PATH;
provideTarget();
const module = compile();
// The glue is written on this machine, so the usual compiler builds its program.
process.env.PATH = ownPath;
const glue = ["--locked", "--package", "sprague-wasm-glue", "--example", "glue"];
if (!run("cargo", "run", ...glue, "--", module, join(PROJECT, "web", "generated"))) {
  giveUp("The module's JavaScript could not be written. The message is above.");
}
