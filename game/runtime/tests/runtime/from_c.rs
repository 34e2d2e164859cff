//! The header, and the C example against both libraries.

use std::path::Path;
use std::process::Command;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_the_one_that_the_code_gives() {
    let folder = Path::new(FOLDER);
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/c/mod.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    let path = folder.join("include/rookery.h");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == header, "run `UPDATE_DOCS=1 scripts/test`");
}

#[test]
#[cfg(target_os = "linux")]
fn the_c_example_fights_with_the_static_and_the_shared_library() {
    let libraries = std::env::current_exe().unwrap().with_file_name("");
    let out = tempfile::tempdir().unwrap();
    let stories = ["librookery_runtime.a", "librookery_runtime.so"].map(|library| {
        let program = out.path().join("yard");
        let mut compiler = Command::new("cc");
        compiler.current_dir(FOLDER).args([
            "-std=c99",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-Iinclude",
            "examples/yard.c",
        ]);
        assert!(
            compiler
                .arg(libraries.join(library))
                .arg("-lm")
                .arg("-o")
                .arg(&program)
                .status()
                .unwrap()
                .success()
        );
        let output = Command::new(program).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    });
    for words in ["did you mean `rifleman`", "agent 1 hits", "agent 2 hits", "agent 1 dies", "agent 2 dies"] {
        assert!(stories[0].contains(words), "{}", stories[0]);
    }
    assert_eq!(stories[0], stories[1]);
}
