use std::fs;

use mazewright::maze::{Algorithm, Cell, Format, Map, Palette, Random, braid};
use mazewright::{Game, json};

use crate::support::{TestDirectory, assert_has, count_pixels, next_report};

const MOUSE: &str = "\
o---o---o---o---o
|       |       |
o   o---o   o---o
|   |       |   |
o   o   o   o---o
|               |
o   o---o---o   o
|   |           |
o---o---o---o---o
";

fn parse(text: &str) -> Map {
    Map::parse(text, &Palette::default()).unwrap()
}

fn written(map: &Map, format: Format) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    map.write(format, &Palette::default(), &mut bytes).map(|()| String::from_utf8(bytes).unwrap())
}

#[test]
fn every_format_gives_back_the_maze_that_it_was_given() {
    for (seed, (width, height)) in
        (0..).zip([(2, 1), (1, 5), (11, 11), (11, 4), (4, 11), (10, 10), (12, 30), (16, 16)].repeat(4))
    {
        let random = &mut Random::new(seed, "test");
        let mut map = Map::across(Algorithm::ALL[seed as usize % 7].generate(width, height, random).unwrap());
        braid(&mut map.grid, random.unit(), random);
        for format in Format::ALL {
            let text = written(&map, format).unwrap();
            assert_eq!((Format::of(&text), parse(&text).with_thin_walls().as_ref()), (format, Some(&map)), "{text}");
            assert_eq!(written(&parse(&text), Format::Arena).unwrap(), written(&map, Format::Arena).unwrap());
        }
    }
}

#[test]
fn a_micromouse_maze_has_its_usual_ends_however_it_was_saved() {
    let clean = parse(MOUSE);
    assert_eq!(
        (clean.start, &clean.goals),
        (Cell::new(0, 3), &[(1, 1), (2, 1), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x, y)).to_vec())
    );
    for text in [
        MOUSE.replace('o', "+"),
        format!("\r\n{}\r\n", MOUSE.replace('\n', " \r\n\r\n")),
        MOUSE.replace('\n', "\r"),
        format!("  {}", MOUSE.replace('\n', "\n  ")),
    ] {
        assert_eq!(parse(&text), clean);
    }
    assert_eq!(parse(&written(&clean, Format::Micromouse).unwrap()), clean);
    assert_has(written(&clean, Format::Arena).unwrap_err(), &["top left to the bottom right"]);
    assert_has(written(&parse("S.G"), Format::Micromouse).unwrap_err(), &["walls between them"]);
}

#[test]
fn an_arena_maze_may_have_long_doubled_reversed_and_border_walls() {
    let clean = parse("wall 1 0 1 1\nwall 1 1 1 2\nwall 3 4 4 4");
    assert_eq!((clean.grid.width(), clean.goal()), (11, Some(Cell::new(10, 10))));
    assert_eq!(parse("wall 1 0 1 2\r\nwall 4 4\t3 4 wall 1 0 1 1\r\nwall 0 0 0 1\r\nwall 11 3 11 4\r\n \r\n"), clean);
}

#[test]
fn a_bad_file_gets_its_line_and_the_cause() {
    for (text, message) in [
        ("wall 1 0 1 1\nwall 1 2 3".into(), "line 2: a wall needs four numbers"),
        ("wall 1 0 1 1\n\ndoor 1 2 1 3".into(), "line 3: expected 'wall'"),
        ("wall 0 0 1 1".into(), "line 1: a wall runs straight"),
        ("wall 0 -1 0 1".into(), "not '-1'"),
        ("wall 0 0 0 4000000000".into(), "from 0 to 10000"),
        (MOUSE.replacen("|   |       |   |", "|   |       |", 1), "line 4: this row has 13 characters"),
        (MOUSE.replacen("o   o---o   o", "o   o-- o   o", 1), "line 3: expected --- or three spaces in column 6"),
        (MOUSE.replacen("|       |", "| X     |", 1), "line 2: expected S, G or spaces in column 2"),
        (MOUSE.replacen("|       |", "| S   S |", 1), "line 2: a second S"),
        (MOUSE.replacen("|       |", "│       |", 1), "line 2: '│' in column 1"),
        (MOUSE[..MOUSE.len() - 18].into(), "line 8: the maze ends without"),
        (format!("{}o\n|\no", "o---".repeat(10_001)), "1 to 10000"),
        (format!("S{}", ".".repeat(20_001)), "1 to 20001"),
    ] {
        assert_has(Map::parse(&text, &Palette::default()).unwrap_err(), &[message]);
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let (random, mut refused) = (&mut Random::new(0, "damage"), 0);
    for format in Format::ALL.repeat(700) {
        let mut text: Vec<char> =
            written(&Map::across(Algorithm::Prim.generate(3, 2, random).unwrap()), format).unwrap().chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() as u64) as usize;
            let symbols = "o+-| \t\nSG#.9é\u{a0}".chars().nth(random.below(16) as usize);
            text.splice(at..at + random.below(2) as usize, symbols);
        }
        refused += usize::from(Map::parse(&String::from_iter(text), &Palette::default()).is_err());
    }
    assert!((1000..2100).contains(&refused), "{refused}");
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn solve_reads_each_format_and_says_when_there_is_no_route() {
    let test_directory = TestDirectory::new();
    test_directory.write("mouse.txt", format!("\u{feff}{}", MOUSE.replace('\n', "\r\n")));
    test_directory.write("mud.txt", "S~G\n...");
    test_directory.write("shut.txt", "S#G");
    let solve = |line: &str| test_directory.run(&format!("solve --json {line}"), "").lines().remove(0);
    assert_eq!(
        [&solve("mouse.txt")["cost"], &solve("mouse.txt")["route"]],
        [&json!(2), &json!([[0, 3], [0, 2], [1, 2]])]
    );
    assert_eq!(
        ["dijkstra", "astar", "bfs"].map(|name| solve(&format!("mud.txt --algorithm {name}"))["cost"].take()),
        [4, 4, 6]
    );
    assert_has(test_directory.run("solve mud.txt --figures", "").out, &["cost 4", "2 junctions", "down right*2 up"]);
    test_directory.write("bare.txt", "S. G");
    test_directory.write_mod("dear", "init.lua", "patch.terrain('path', { cost = 2 })");
    assert_eq!(["bare.txt", "bare.txt --mod dear"].map(|line| solve(line)["cost"].take()), [3, 6]);
    let outcome = test_directory.run("solve shut.txt --json", "");
    assert!(outcome.status == 1 && outcome.out.contains("\"cost\":null") && outcome.errors.contains("no route"));
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn what_generate_writes_can_be_solved_drawn_and_played() {
    let test_directory = TestDirectory::new();
    let generate = |options: &str| {
        test_directory
            .run(&format!("generate --algorithm wilson --size 9x6 --braid 0.3 --seed 4 --json {options}"), "")
            .lines()
            .remove(0)
    };
    let steps = generate("")["optimal_cost"].as_u64().unwrap() / 2;
    for (file, cost) in [("a.txt", 2 * steps), ("a.maze", steps), ("a.mm", steps)] {
        generate(&format!("--out {file}"));
        assert_eq!(test_directory.run(&format!("solve {file} --json"), "").lines()[0]["cost"], cost);
        for mode in ["classic", "adaptive"] {
            assert_eq!(test_directory.run(&format!("sim {mode} --map {file} --json"), "").lines()[0]["cost"], cost);
        }
    }
    let amber = |options: &str| {
        generate(options);
        count_pixels(&fs::read(test_directory.path("a.png")).unwrap(), [255, 176, 46])
    };
    assert!(amber("--out a.png") == 0 && amber("--out a.png --route") > 4000);

    // A mod's picture is a real SVG reader's view of the file.
    test_directory.write_mod("art", "terrain.yaml", "base:mud:\n  image: a.svg");
    test_directory.run("solve a.mm --out art/a.svg --json", "").lines();
    let mut game = Game::setup().mod_folder(test_directory.path("art")).map("S~G").start().unwrap();
    assert!(count_pixels(&game.screenshot(2000, 1600).unwrap(), [255, 176, 46]) > 500);
    assert_eq!(
        test_directory.run("generate --algorithm rings --mod labyrinth --size 5x3 --json", "").lines()[0]["goal"],
        json!([9, 5])
    );
    assert_eq!(test_directory.run("generate --size 10001x5", "").status, 2);
}

#[test]
fn any_of_several_goals_wins_and_par_is_to_the_nearest() {
    let mut game = Game::setup().map("G...S.G").start().unwrap();
    game.hold("left").unwrap();
    let level = next_report(&mut game);
    assert_eq!([&level["outcome"], &level["par"], &level["cost"]], [&json!("won"), &json!(2), &json!(4)]);
}
