//! Whole commands, from their start to their end, on a usual input and on one with a hundred times the cells.

use std::process::Stdio;

use crate::support::TestDirectory;
use crate::timing::{race, verdict};

pub fn run() {
    let test_directory = TestDirectory::new();
    let time = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let run = &mut |_| {
            assert!(test_directory.command(&words).stdout(Stdio::null()).output().unwrap().status.success(), "{line}")
        };
        race([run])[0]
    };
    for (line, sizes, is_small) in [
        ("generate --algorithm wilson --size @x@ --out @.txt", [30, 300], true),
        ("generate --algorithm prim --size @x@ --route --out a.png", [30, 300], true),
        ("generate --mode adaptive --difficulty 1 --set max_size=@", [45, 451], true),
        ("solve @.txt", [30, 300], true),
        ("solve @.txt --algorithm astar --figures --json", [30, 300], true),
        ("sim adaptive --difficulty 1 --set max_size=@ --record @.replay", [45, 451], false),
        ("replay @.replay", [45, 451], false),
        ("sim classic --set size=@x@ --png a.png", [30, 300], false),
        ("sim waves --set health=99999 --set enemies=@", [8, 80], false),
        ("sim rooms --set countdown=false --set rooms=@", [20, 200], false),
        ("sim arena --set size=@x@", [11, 110], false),
    ] {
        let [usual, large] = sizes.map(|size| time(&line.replace('@', &size.to_string())));
        let judged =
            if is_small { format!(", target 20 ms {}", verdict(usual.as_millis() < 20)) } else { String::new() };
        println!("  {line:<66} {sizes:>3?}: {usual:>8.1?} {large:>8.1?}{judged}");
    }
    for line in ["mod check lava", "mod test lava", "mod list", "director flow"] {
        println!("  {line:<66} {:>20.1?}", time(line));
    }
}
