//! Replays that the first release recorded still play to their last tick, with the same results.

use mazewright::{Value, json};

use crate::support::TestDirectory;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-1");

#[test]
fn a_replay_of_each_mode_gives_its_recorded_levels() {
    let expected: Value = include_str!("../fixtures/release-1/expected.json").parse().unwrap();
    let directory = TestDirectory::new();
    for mode in ["adaptive", "waves", "classic", "rooms", "arena"] {
        directory.write("a.replay", std::fs::read(format!("{FIXTURES}/{mode}.replay")).unwrap());
        let result = directory.run("replay a.replay --json", "").lines().remove(0);
        let summarize =
            |level: &Value| json!(["level", "outcome", "par", "cost", "score", "ticks"].map(|key| &level[key]));
        let levels: Vec<Value> = result["levels"].as_array().unwrap().iter().map(summarize).collect();
        assert_eq!(json!([result["matches"], result["ticks"], levels]), expected[mode], "{mode}");
    }
}

#[test]
fn a_replay_keeps_the_loop_order_that_it_was_recorded_with() {
    let directory = TestDirectory::new();
    let script = "patch.terrain('mud', { on_enter = function(_, actor)
  for _, damage in { ant = 1, bee = 2, cat = 3, dog = 4, eel = 5 } do actor:hurt(damage) break end
end })";
    directory.write_mod("m", "init.lua", script);
    directory.write("a.replay", include_bytes!("../fixtures/release-1/loop-order.replay"));
    let recorded_health = directory.run("replay a.replay --mod m --json", "").lines()[0]["levels"][0]["health"].take();
    directory.write("map.txt", "S~G");
    let health = directory.run("sim --mod m --map map.txt --json", "").lines()[0]["health"].take();
    assert!(health == 99 && recorded_health != health, "{recorded_health}");
}
