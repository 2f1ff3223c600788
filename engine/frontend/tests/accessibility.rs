//! What can be measured of the picture: text that fits and can be read, and brightness that does not flash.

use tempfile::tempdir;
use tiny_skia::Pixmap;

use super::{MODES, Player, Screen, write};
use crate::render::{Color, Rect, paint};

fn luminance([red, green, blue]: [u8; 3]) -> f32 {
    let linear = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

fn light_at(picture: &Pixmap, [x, y]: [f32; 2]) -> f32 {
    picture.pixel(x as u32, y as u32).map_or(0.0, |pixel| luminance([pixel.red(), pixel.green(), pixel.blue()]))
}

impl Player {
    fn picture(&mut self) -> Pixmap {
        let scene = self.frame();
        paint(&scene, self.shell.game().scene_builder().atlas()).unwrap()
    }

    /// Adds what is wrong with the text of this screen, at each size of window and of text.
    fn proofread(&mut self, place: &str, faults: &mut Vec<String>) {
        assert_eq!(self.shell.game().faults(), [], "{place}");
        for (size, text_size) in [
            ([1920, 1080], 1.0),
            ([1280, 720], 1.0),
            ([2560, 1080], 1.25),
            ([1000, 800], 1.25),
            ([1280, 720], 2.0),
            ([1000, 800], 2.0),
        ] {
            (self.size, self.shell.session_factory.accessibility.text_size) = (size, text_size);
            self.wait(0.6);
            self.shell.game().scene_builder().written = Some(Vec::new());
            self.shell.game().scene_builder().forget_kept();
            let picture = self.picture();
            let written = self.shell.game().scene_builder().written.take().unwrap();
            self.shell.game().scene_builder().forget_kept();
            assert!(written.len() > 3, "{place}");
            let window = Rect::new(0.0, 0.0, size[0] as f32, size[1] as f32).grown(0.5);
            for (index, (area, pixels, Color([red, green, blue, _]), text)) in written.iter().enumerate() {
                let (own, behind) = (luminance([*red, *green, *blue]) + 0.05, light_at(&picture, area.centre()) + 0.05);
                let rival = written[..index].iter().find(|other| !other.0.within(area.grown(-1.0)).is_empty());
                let fault = match rival {
                    Some(other) => format!("overlaps {:?}", other.3),
                    _ if area.within(window).width < area.width - 1.0 => "is cut off".into(),
                    _ if self.shell.menus.is_empty() && area.within(window).height < area.height - 1.0 => {
                        "is cut off".into()
                    }
                    _ if text.ends_with('…') && !text.starts_with("Press") => "is cut short".into(),
                    _ if size[1] == 1080 && *pixels < 18 => "is small".into(),
                    _ if own.max(behind) / own.min(behind) < 4.5 => "is faint".into(),
                    _ => continue,
                };
                faults.push(format!("{place} at {size:?} x {text_size}: {text:?} {fault}"));
            }
        }
        (self.size, self.shell.session_factory.accessibility.text_size) = ([1000, 800], 1.0);
    }

    fn run(&mut self, line: &str) {
        self.shell.session.game.evaluate("base", line).unwrap();
    }
}

#[test]
fn the_text_of_every_screen_fits_and_can_be_read() {
    let mut faults = Vec::new();
    for (theme, key) in [("dusk", "f9"), ("colour_blind", "pad_leftthumb")] {
        let home = tempdir().unwrap();
        write(&home, "settings.yaml", &format!("theme: {theme}"));
        for mode in MODES {
            let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode).difficulty(0.3)));
            player.tap(key);
            player.shell.session.game.evaluate("base", "world:seated():hurt(1)").ok();
            player.proofread(mode, &mut faults);
            player.tap("escape");
            player.proofread(&format!("{mode}'s pause"), &mut faults);
            player.back();
            match mode {
                "adaptive" | "classic" => player.win(0.0),
                "waves" => player.run("world:seated():hurt(1000)"),
                "rooms" => player.run("state.rooms.race.ends_at = world.time"),
                _ => player.run("state.arena.length = state.arena.tick"),
            }
            player.wait(2.0);
            player.tap(key);
            player.proofread(&format!("{mode}'s result"), &mut faults);
        }
        let mut player = Player::arrive(&home, None);
        player.proofread("the title", &mut faults);
        for screen in [
            Screen::Settings,
            Screen::Controls,
            Screen::Mods,
            Screen::Mod("machinery".into()),
            Screen::Statistics,
            Screen::Code,
        ] {
            player.shell.open(screen.clone());
            player.shell.menus[1].mode = "base:adaptive".into();
            player.shell.refresh_menus();
            player.proofread(&format!("{screen:?}"), &mut faults);
            player.back();
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The mean luminance of each ninth of the picture.
fn ninths(picture: &Pixmap) -> [f32; 9] {
    let (width, height) = (picture.width() / 3, picture.height() / 3);
    std::array::from_fn(|ninth| {
        let (left, top) = (ninth as u32 % 3 * width, ninth as u32 / 3 * height);
        let pixels =
            (0..width * height).map(|at| light_at(picture, [(left + at % width) as f32, (top + at / width) as f32]));
        pixels.sum::<f32>() / (width * height) as f32
    })
}

/// The most flashes in any second: pairs of opposite changes in luminance of a tenth, in a ninth of the picture.
fn flashes(player: &mut Player, seconds: usize, mut each_frame: impl FnMut(&mut Player, usize)) -> usize {
    player.size = [150, 120];
    let film: Vec<_> =
        (0..seconds * 60).map(|frame| (each_frame(player, frame), ninths(&player.picture())).1).collect();
    let count = |frames: &[[f32; 9]], ninth: usize| {
        let (mut extreme, mut rising, mut turns) = (frames[0][ninth], true, 0);
        for light in frames.iter().map(|frame| frame[ninth]) {
            let has_turned = if rising { light < extreme - 0.1 } else { light > extreme + 0.1 };
            (rising, turns) = (rising ^ has_turned, turns + usize::from(has_turned));
            extreme = if has_turned || (light > extreme) == rising { light } else { extreme };
        }
        turns / 2
    };
    film.windows(60).flat_map(|second| (0..9).map(move |ninth| count(second, ninth))).max().unwrap()
}

#[test]
fn neither_the_worst_fight_nor_a_hammered_key_makes_the_screen_flash() {
    let home = tempdir().unwrap();
    let fight = |setup: crate::Setup| setup.mode("waves").set("wave", 30).set("health", 100_000).player(None);
    let mut player = Player::arrive(&home, Some(&fight));
    player.wait(12.0);
    assert!(player.shell.game().world().actors().count() > 15);
    assert!(flashes(&mut player, 8, |_, _| ()) <= 3);

    for (mode, key) in [("classic", "r"), ("adaptive", "m"), ("classic", "escape")] {
        let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        let hammer = |player: &mut Player, frame: usize| match frame % 6 {
            0 => player.shell.press(key, None),
            _ => player.shell.release(key),
        };
        assert!(flashes(&mut player, 3, hammer) <= 3, "{mode} {key}");
    }
}

#[test]
fn reduced_motion_stills_the_title_and_the_ground_and_shake_can_be_turned_down() {
    for (settings, moves) in [("", true), ("reduced_motion: true", false)] {
        let home = tempdir().unwrap();
        write(&home, "settings.yaml", settings);
        for mut player in [Player::arrive(&home, None), Player::arrive(&home, Some(&|setup| setup.map("S.~~G")))] {
            player.wait(1.0);
            let before = player.picture();
            player.wait(1.0);
            assert_eq!(player.picture() != before, moves);
        }
    }
    for (shake, moves) in [(1, true), (0, false)] {
        let home = tempdir().unwrap();
        write(&home, "settings.yaml", &format!("shake: {shake}"));
        let shaken = |size: f64| {
            let mut player = Player::arrive(&home, Some(&|setup| setup.mode("waves")));
            player.run(&format!("require('modes.waves.run').shake(world, {size})"));
            player.picture()
        };
        assert_eq!(shaken(0.3) != shaken(0.0), moves);
    }
}

#[test]
fn every_terrain_enemy_pickup_and_door_can_be_told_apart_in_grey() {
    let draw = "patch.mode('adaptive', { least_room = '1000x750', draw = function(world, ui)
        ui:background('#e4dfd0')
        local count = 0
        local function next_place() count = count + 1 return (count - 1) % 10 * 100, math.floor((count - 1) / 10) * 100 end
        for _, it in ipairs(world:definitions('terrain')) do local x, y = next_place() ui:swatch(it.id, x, y, 100) end
        local function show(file) local x, y = next_place() ui:image(file, x, y, 100, 100, { color = 'grey' }) end
        for _, kind in ipairs({ 'enemy', 'pickup' }) do for _, it in ipairs(world:definitions(kind)) do show(it.image) end end
        for door in ('heart triangle cross circle square moon diamond star up down key'):gmatch('%a+') do show('base:assets/rooms/' .. door .. '.svg') end
        print(count)
    end })";
    let mut game = crate::Game::setup().mod_script("sheet", draw).start().unwrap();
    let sheet = Pixmap::decode_png(&game.screenshot(400, 300).unwrap()).unwrap();
    let Some(crate::Event::Printed { text, .. }) = game.take_events().pop() else { panic!("{:?}", game.faults()) };
    let count: u32 = text.parse().unwrap();
    let grey =
        |tile: u32, at: u32| light_at(&sheet, [(tile % 10 * 40 + at % 40) as f32, (tile / 10 * 40 + at / 40) as f32]);
    for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let differing = (0..1600).filter(|&at| (grey(one, at) - grey(other, at)).abs() > 0.08).count();
        assert!(count > 25 && differing > 80, "{one} and {other} differ in {differing} pixels of 1600");
    }
}
