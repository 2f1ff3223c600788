//! The samples in `tests/fixtures/parsers`, which include what fuzzing has found, and seeded damage to them.

mod feeds;

use std::fs;

use mazewright::maze::Random;

const SPLINTERS: [&str; 14] =
    ["-", "9", "e99", "4294967296", ".", " ", "\n", "\r", "é", "\0", "nan", "S", "G", "\u{feff}"];

#[test]
fn no_sample_and_no_damage_to_one_breaks_a_parser() {
    for (name, feed) in feeds::FEEDS {
        let test_directory =
            fs::read_dir(format!("{}/tests/fixtures/parsers/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for file in test_directory.map(|file| file.unwrap()) {
            let (sample, random) =
                (fs::read(file.path()).unwrap(), &mut Random::new(1, &file.file_name().to_string_lossy()));
            feed(&sample);
            for _ in 0..200 {
                let mut bytes = sample.clone();
                for _ in 0..=random.below(3) {
                    let from = random.below(bytes.len() as u64 + 1) as usize;
                    let to = bytes.len().min(from + random.below(4) as usize);
                    bytes.splice(from..to, SPLINTERS.get(random.below(18) as usize).unwrap_or(&"").bytes());
                }
                feed(&bytes);
            }
        }
    }
}
