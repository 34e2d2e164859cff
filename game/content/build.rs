fn main() {
    // The shipped files are built in, so adding one must rebuild this crate.
    println!("cargo::rerun-if-changed=../../levels");
    println!("cargo::rerun-if-changed=../../presets");
}
