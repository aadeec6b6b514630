//! `include_dir` cannot tell Cargo which files it read.

fn main() {
    for folder in ["demo", "stage", "fight", "battle", "gba", "ff5", "ff7"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
