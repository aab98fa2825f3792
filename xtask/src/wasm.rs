//! `cargo xtask wasm`: `api` without its default features, run on a target with no system under it.
//!
//! Compiling is not enough: there a clock, a thread or a file fails only when it is reached. The build
//! has overflow checks, so that a sum that needs a 64-bit `usize` fails too.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

/// The functions of `xtask/wasm`, and what each must return.
const ANSWERS: [(&str, u32); 9] = [
    ("instant_insanity", 1),
    ("soma", 240),
    ("soma_listed", 240),
    ("soma_estimate_is_sound", 1),
    ("soma_separable", 240),
    ("skewb_table", 3_149_280),
    ("rubiks_cube_to_depth_3", 1 + 18 + 243 + 3240),
    ("floppy_solve", 2),
    ("rubiks_cube_solve", 10),
];

pub(crate) fn run() -> Result<()> {
    let folder = crate::target_folder()?;
    let mut build = crate::cargo();
    build.args(["build", "--quiet", "--package", "xtask-wasm", "--target", TARGET]);
    if let Some(sysroot) = install_target(&folder)? {
        build.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display()));
    }
    ensure!(build.current_dir(crate::workspace()).status()?.success(), "the {TARGET} build failed");

    let module = folder.join(TARGET).join("debug/xtask_wasm.wasm");
    let script = crate::workspace().join("xtask/wasm/run.mjs");
    for (name, expected) in ANSWERS {
        let answer = output(Command::new("node").arg(&script).arg(&module).arg(name))?;
        ensure!(answer == expected.to_string(), "{name} is {answer}, and should be {expected}");
        println!("{name}: {answer}");
    }
    Ok(())
}

/// Gets the target's standard library. If the toolchain cannot take it, tells where it is instead.
fn install_target(folder: &Path) -> Result<Option<PathBuf>> {
    let own = output(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if Path::new(&own).exists()
        || output(Command::new("rustup").args(["target", "add", TARGET])).is_ok()
    {
        return Ok(None);
    }
    let about = output(Command::new("rustc").arg("--version"))?;
    let version = about.split(' ').nth(1).context("rustc did not tell its version")?;
    let sysroot = folder.join(format!("rust-std-{version}"));
    if !sysroot.join("lib/rustlib").join(TARGET).exists() {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"]);
        output(create.arg(&sysroot).arg(format!("rust-std-{TARGET}={version}")))
            .with_context(|| format!("neither rustup nor micromamba could install {TARGET}"))?;
    }
    Ok(Some(sysroot))
}

/// What a command that succeeds prints.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{errors}");
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
