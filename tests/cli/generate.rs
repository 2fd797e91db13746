use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use crate::{Run, run};

fn generate(arguments: &str, folder: &Path) -> Run {
    let start = ["gen", "--out", folder.to_str().unwrap()];
    run(&start.into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), "")
}

fn files(arguments: &str) -> BTreeMap<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("new/data");
    generate(arguments, &data).answer();
    let entries = fs::read_dir(data).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    entries.map(read).collect()
}

#[test]
fn inputs_differ_run_from_tiny_to_the_limit_and_have_their_answers() {
    for (problem, largest) in [
        ("threshold", "64 10000000\n"),
        ("nim-count", "200\n"),
        ("split-pairs", "20\n20000\n"),
        ("coin-row", "2000\n"),
    ] {
        let files = files(&format!("{problem} --count 8"));
        let inputs: Vec<&String> = (1..=8).map(|i| &files[&format!("0{i}.in")]).collect();
        for (i, input) in (1..).zip(&inputs) {
            assert_eq!(
                run(&["judge", problem], input.as_str()).answer(),
                files[&format!("0{i}.out")]
            );
        }
        assert_eq!((files.len(), inputs.iter().collect::<HashSet<_>>().len()), (16, 8));
        assert!(inputs[0].len() < 400 && inputs[7].starts_with(largest), "{problem}");
    }
}

#[test]
fn a_seed_always_gives_the_same_files() {
    let first = files("threshold --seed 7");
    assert_eq!(first, files("csp2019 --seed 7"));
    assert_ne!(first, files("threshold --seed 8"));
    // The same on every platform.
    assert_eq!(first["01.in"], "8 3\n2 1\n2 1\n1 1\n2 1\n2 1\n2 1\n2 1\n1 1\n");
}

#[test]
fn nothing_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (mine, other) = (folder.path().join("02.out"), folder.path().join("notes.txt"));
    for path in [&mine, &other] {
        fs::write(path, "mine").unwrap();
    }
    generate("nim-count --count 3", folder.path()).fails(2, "02.out exists");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");

    let report = generate("nim-count --count 3 --force --json", folder.path()).json();
    assert_eq!(report["tests"][1]["answer"], mine.to_str().unwrap());
    assert_ne!(fs::read_to_string(&mine).unwrap(), "mine");
    assert_eq!(fs::read_to_string(&other).unwrap(), "mine");
    assert!(generate("nim-count --count 2 --force", folder.path()).err.contains("03.in"));
    generate("nim-count", &other).fails(2, "cannot write");
}
