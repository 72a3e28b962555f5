//! Keeps imports pointing one way: a module uses only those that come before it.

use std::path::{Path, PathBuf};

use regex::Regex;

/// The layers are listed from the bottom up. Those in one group know nothing of each other.
const LAYERS: &[&[&str]] = &[
    &["engine"],
    &["table"],
    &["logging", "language"],
    &["game"],
    &["deck", "line", "board"],
    &["rule_sets"],
    &["lab", "view"],
    &["facade", "player"],
    &["ui"],
    &["cli"],
];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Each file of a module with its code. Tests and comments are left out, since they may use and
/// mention anything.
pub fn code_of(module: &Path) -> Vec<(PathBuf, String)> {
    if module.file_stem().is_some_and(|name| name == "tests") {
        return Vec::new();
    }
    if module.is_dir() {
        let entries = module.read_dir().unwrap();
        return entries
            .flat_map(|entry| code_of(&entry.unwrap().path()))
            .collect();
    }
    let file = module.with_extension("rs");
    let text = std::fs::read_to_string(&file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = before_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    vec![(file, code.collect::<Vec<_>>().join("\n"))]
}

/// The first word after each `prefix` in `code`, also where several stand in braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let paths = Regex::new(&format!(r"(?:^|[^:\w]){prefix}(\w+|\{{[^}}]*\}})")).unwrap();
    let first_word = |path: &str| path.trim().split("::").next().unwrap().to_owned();
    let lists = paths
        .captures_iter(code)
        .map(|found| found[1].trim_matches(['{', '}']).to_owned());
    lists
        .flat_map(|list| list.split(',').map(first_word).collect::<Vec<_>>())
        .collect()
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn no_folder_imports_from_above_or_beside_it() {
    let mut imports = 0;
    for module in LAYERS.concat() {
        for (file, code) in code_of(&source(module)) {
            for name in names_after("crate::", &code)
                .iter()
                .filter(|name| *name != module)
            {
                // What the crate's root offers is the facade's.
                let used = layer_of(name).or(layer_of("facade"));
                assert!(used < layer_of(module), "{} uses `{name}`", file.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 500);
}

#[test]
fn a_module_of_the_deck_game_uses_only_those_declared_before_it() {
    let root = std::fs::read_to_string(source("deck/mod.rs")).unwrap();
    let declarations = Regex::new(r"mod (\w+);").unwrap();
    let order: Vec<_> = declarations
        .captures_iter(&root)
        .map(|found| found[1].to_owned())
        .collect();
    assert!(order.len() > 10);
    for (place, module) in order.iter().enumerate() {
        for (file, code) in code_of(&source("deck").join(module)) {
            let is_beside_the_others = file.parent() == Some(&source("deck"))
                || file == source("deck").join(module).join("mod.rs");
            let mut names = names_after("crate::deck::", &code);
            if is_beside_the_others {
                names.extend(names_after("super::", &code));
            }
            for name in names.iter().filter(|name| !name.is_empty()) {
                let name = if name == "DeckGame" { "game" } else { name };
                let used = order.iter().position(|each| each == name);
                assert!(
                    used.is_some_and(|used| used <= place),
                    "{} uses `{name}`",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn the_engine_has_no_io_no_clock_and_no_threads() {
    let forbidden =
        Regex::new(r"std::(fs|io|net|env|time|thread|process|path)\b|rayon|log::|println!")
            .unwrap();
    let files = code_of(&source("engine"));
    assert!(files.len() > 10);
    for (file, code) in files {
        assert_eq!(forbidden.find(&code), None, "in {}", file.display());
    }
}
