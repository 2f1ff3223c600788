use mazewright::maze::{Cell, Random};
use mazewright::{Game, json};

use crate::support::{assert_near, lua, number, player, printed, run_ticks};

const MODE: &str = "define.terrain('belt', { symbol = '>', push = 'right' })
    define.mode('bodies', {
        actions = { up = { 'w' }, down = { 's' }, left = { 'a' }, right = { 'd' } },
        on_start = function(world) world:load_map() world:spawn({ seat = 1, team = 1, radius = 0.3, pace = 5 }) end,
        on_hit = function(_, hit) print(hit.target and hit.target.kind or 'wall') end,
    })";

fn game_on(map: &str) -> Game {
    Game::setup().mod_script("test", MODE).mode("bodies").map(map).start().unwrap()
}

fn after(map: &str, keys: &str) -> Game {
    let mut game = game_on(map);
    game.play_keys(keys).unwrap();
    game
}

fn field(side: usize) -> String {
    vec![".".repeat(side); side].join("\n").replacen('.', "S", 1)
}

#[test]
fn no_body_passes_through_a_wall_at_any_speed() {
    for thin in [false, true] {
        let mut game = game_on("S");
        let build = format!(
            "world:carve({{ width = 6, height = 6, thin = {thin} }})
            for n = 1, 30 do world:spawn({{ radius = 0.05 + 0.44 * (n % 5) / 4, pace = 100 }}) end"
        );
        game.evaluate("test", &build).unwrap();
        for _ in 0..400 {
            lua(&mut game, "for _, it in ipairs(world:actors()) do it:shove(math.random() * 7, 200) end");
            game.tick();
            let world = game.world();
            assert!(world.actors().all(|actor| !world.board().terrain(actor.cell()).solid));
        }
    }
    let mut game = game_on("S.#..\n.#...\n#....");
    let random = &mut Random::new(1, "shoves");
    for _ in 0..2000 {
        lua(&mut game, &format!("world:seated():shove({}, {})", random.unit() * 7.0, random.unit() * 400.0));
        game.tick();
        let Cell { x, y } = player(&game).cell();
        assert!(x + y < 2, "it got between two corners, to ({x}, {y})");
    }
}

#[test]
fn a_near_miss_of_an_opening_is_eased_in_and_a_diagonal_slides() {
    for off_centre in [-0.25, 0.25] {
        let mut game = game_on("..####\nS.....\n..####");
        let spawn = format!("world:spawn({{ seat = 1, radius = 0.3, pace = 5, at = {{ 0.5, 1.5 + {off_centre} }} }})");
        game.evaluate("test", &format!("world:seated():remove() {spawn}")).unwrap();
        game.play_keys("right:0.8").unwrap();
        assert!(player(&game).position().x > 4.0, "{:?}", player(&game).position());
    }
    assert!(player(&after("S.......", "right+up:1")).position().x > 3.5);
}

#[test]
fn a_diagonal_is_no_faster_and_a_stick_scales_the_speed() {
    let covered = |mut game: Game| number(&lua(&mut game, "world:seated().distance"));
    let straight = covered(after(&field(9), "right:1"));
    assert_near(covered(after(&field(9), "right+down:1")), straight);
    let mut game = game_on(&field(9));
    game.tilt(0.3, 0.4);
    run_ticks(&mut game, 60);
    assert_near(covered(game), straight / 2.0);
}

#[test]
fn terrain_acts_on_bodies() {
    let x = |map: &str, keys: &str| player(&after(map, keys)).position().x;
    assert!(x("S~~~~~~~~", "right:1") < 0.5 * x("S........", "right:1"));
    assert!(x("S.*********", "right:0.6 wait:1") > x("S..........", "right:0.6 wait:1") + 1.0);
    assert!(x("S>>>>>>>>", "right:0.15 wait:1") > 3.5);
    let mut game = game_on("S.^");
    lua(&mut game, "state.id = world:spawn({ at = { 2, 0 }, radius = 0.3 }).id");
    run_ticks(&mut game, 60);
    assert_near(number(&lua(&mut game, "world:actor(state.id).health")), 85.0);
}

#[test]
fn shots_of_any_speed_meet_bodies_in_order_and_stop_at_walls() {
    for speed in [5, 1000] {
        for (pierce, expected) in [(0, &["near"][..]), (1, &["near", "far"]), (9, &["near", "far", "wall"])] {
            let mut game = game_on("S......#.");
            let script = format!(
                "for kind, x in pairs({{ near = 2, far = 5, hidden = 8 }}) do
                    world:spawn({{ at = {{ x, 0 }}, radius = 0.1, kind = kind, team = 2 }})
                end
                world:shoot({{ from = world:seated(), angle = 0, speed = {speed}, team = 1, pierce = {pierce} }})"
            );
            lua(&mut game, &script);
            run_ticks(&mut game, 120);
            assert_eq!(
                (printed(&mut game), game.world().shots().count()),
                (expected.iter().map(|it| it.to_string()).collect(), 0)
            );
        }
    }
}

#[test]
fn chasers_find_the_way_round_walls_and_do_not_pile_up() {
    let mut game = game_on("S...#...\n....#...\n....#...\n........");
    lua(
        &mut game,
        "for _ = 1, 5 do world:spawn({ at = { 7, 0 }, radius = 0.3, pace = 4, team = 2 }):chase(world:seated(), 1.5) end",
    );
    assert_eq!(lua(&mut game, "world:can_see(world:seated(), world:actors(2)[1])"), false);
    run_ticks(&mut game, 400);
    let world = game.world();
    assert_eq!(world.bodies_near(player(&game).position(), 3.0).len(), 6);
    assert!(world.actors().all(|actor| world.bodies_near(actor.position(), 0.3).len() == 1));
}

#[test]
fn the_spatial_index_agrees_with_looking_at_every_body() {
    let mut game = game_on(&field(40));
    lua(
        &mut game,
        "for _ = 1, 300 do world:spawn({ at = { math.random() * 40, math.random() * 40 }, radius = 0.2 }) end",
    );
    let world = game.world();
    for (centre, reach) in world.actors().map(|actor| actor.position()).zip([0.5, 2.0, 9.0, 80.0].into_iter().cycle()) {
        let expected = world.actors().filter(|other| (other.position() - centre).length() <= reach).count();
        assert_eq!(world.bodies_near(centre, reach).len(), expected);
    }
}

#[test]
fn an_obstacle_never_seals_a_route_or_buries_anyone_and_gives_the_ground_back() {
    let mut game = game_on("S~..\n.#.#\n...#");
    let place = |game: &mut Game, x, y| lua(game, &format!("world:place_obstacle({{ {x}, {y} }}, 'crate')"));
    assert_eq!(
        json!([(0, 0), (2, 0), (1, 0), (1, 2)].map(|(x, y)| place(&mut game, x, y))),
        json!([false, false, true, false])
    );
    lua(&mut game, "world:remove_obstacle({ 1, 0 })");
    assert_eq!(game.world().board().terrain(Cell::new(1, 0)).id, "base:mud");
}

#[test]
fn a_random_path_tile_is_any_path_so_many_steps_away() {
    let mut game = game_on("S.~.\n.##.\n.#..");
    let drawn = "local seen = {}
        for _ = 1, 99 do local cell = world:random_path_tile({ 0, 0 }, 2, 4) seen[cell.x .. ',' .. cell.y] = true end
        return seen";
    assert_eq!(lua(&mut game, drawn), json!({ "0,2": true, "3,0": true, "3,1": true }));
    assert_eq!(lua(&mut game, "world:random_path_tile({ 0, 0 }, 7, 99) == nil"), true);
}

#[test]
fn asking_about_what_is_near_or_shared_is_cheap_on_a_huge_map() {
    let mut game = game_on(&field(1000));
    let asked = "local found = 0
        for _ = 1, 1000 do found = found + (world:way_to(world:random_path_tile({ 9, 9 }, 3, 6), { 900, 900 }) and 1 or 0) end
        return found";
    assert_eq!(lua(&mut game, asked), 1000);
}
