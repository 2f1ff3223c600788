use mazewright::{Game, json};

use crate::support::{assert_has, reports};

#[test]
fn a_mod_can_bring_its_own_director() {
    let script = "define.director('mirror', { judge = function(result) return { difficulty = result.score } end })";
    let mut game = Game::setup().mod_script("test", script).director("mirror").start().unwrap();
    let decision = game.ask_director(&json!({ "precision": 0.5, "speed": 7 })).unwrap();
    assert_eq!(decision, json!({ "difficulty": 0.7, "countermeasures": [], "reason": "" }));
    assert_has(game.ask_director(&json!({ "precison": 1, "speed": 1 })).unwrap_err(), &["needs precision"]);
}

#[test]
fn the_game_goes_on_without_a_director_that_fails() {
    for (body, cause) in
        [("return { difficulty = 0 / 0 }", "not NaN"), ("error('oops')", "oops"), ("return 3", "must return a table")]
    {
        let script = format!("patch.director('threshold', {{\n judge = function() {body} end }})");
        let mut game = Game::setup().director("threshold").mod_script("test", &script).start().unwrap();
        game.play_keys("r enter r").unwrap();
        assert_eq!(reports(&mut game)[1]["next_difficulty"], 0.3);
        assert_eq!(game.faults().len(), 1);
        assert_has(&game.faults()[0], &["mod test: init.lua:2:", cause]);
    }
}
