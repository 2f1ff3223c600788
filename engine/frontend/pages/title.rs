//! The title screen and the pause menu.

use super::{label_of, modes, titled, wrapped};
use crate::frontend::Frontend;
use crate::frontend::menu::{Command, Item, Look, Page, Screen};

const TITLE_WIDTH: f32 = 1040.0;

impl Frontend {
    pub(super) fn title_page(&self) -> Page {
        let (modes, room) = (modes(self.game()), TITLE_WIDTH.min(self.menu_width - 48.0));
        let text = |mode: &crate::script::Definition, field: &str| mode.data.get(field)?.as_str().map(String::from);
        let latest = self.latest_mode().and_then(|id| modes.iter().find(|mode| mode.id == id));
        let first = match latest {
            Some(mode) => Some(
                Item::button(format!("Continue {}", mode.title()), Command::Continue)
                    .about("Carry on from where you were."),
            ),
            None => modes.first().map(|mode| {
                Item::button("Play", Command::Play(mode.id.clone())).about(text(mode, "about").unwrap_or_default())
            }),
        };
        let side = || Item::new(Look::Label, "").weighing(if room > 700.0 { 1.0 } else { 0.25 });
        let mut rows = Vec::from_iter(first.map(|item| vec![side(), item, side()]));

        let card = |mode: &std::rc::Rc<crate::script::Definition>| {
            let about = text(mode, "about").unwrap_or_else(|| format!("From the mod {}.", mode.origin.mod_name));
            Item::new(Look::Card(text(mode, "icon")), mode.title()).doing(Command::Play(mode.id.clone())).about(about)
        };
        rows.extend(wrapped(modes.iter().map(card).collect(), if room > 700.0 { 125.0 } else { 88.0 }, room));

        let mut more = Vec::new();
        if modes.iter().any(|mode| mode.data["daily"] == true) {
            let about = format!("The maze of {}, the same for everyone. Race your best run.", crate::game::today());
            more.push(Item::button("Daily maze", Command::Daily).about(about));
        }
        more.extend([
            Item::button("Level code", Command::Open(Screen::Code)).about("Play a level that someone has sent you."),
            Item::button("Statistics", Command::Open(Screen::Statistics))
                .about("Your skill over time, and your bests."),
            Item::button("Mods", Command::Open(Screen::Mods)).about("Switch mods on and off, and install more."),
            Item::button("Settings", Command::Open(Screen::Settings)).about("Challenge, picture, sound and controls."),
            Item::button("Quit", Command::Quit).about("Your progress is saved after every level."),
        ]);
        rows.extend(wrapped(more, 125.0, room));
        Page { title: None, width: TITLE_WIDTH, rows }
    }

    pub(super) fn pause_page(&self) -> Page {
        let (game, is_own) = (self.game(), self.session.wanted.is_some());
        let mode = &game.vm.mode().definition;
        let mut rows = vec![vec![
            Item::button("Resume", Command::Back)
                .about(mode.data.get("about").and_then(|it| it.as_str()).unwrap_or_default()),
        ]];
        let code = game.level_code().map(|code| {
            vec![
                Item::button(format!("Copy level code  {code}"), Command::CopyCode)
                    .about("Anyone can play this level from it."),
            ]
        });
        rows.extend(code);
        let mut more = Vec::from_iter(is_own.then(|| Item::button("Settings", Command::Open(Screen::Settings))));
        more.push(Item::button("Controls", Command::Open(Screen::Controls)));
        rows.push(more);

        let actions = mode.data["menu"].as_array().into_iter().flatten().filter_map(|action| action.as_str());
        let actions: Vec<_> =
            actions.map(|action| Item::button(label_of(mode, action), Command::Act(action.into()))).collect();
        rows.extend((!actions.is_empty()).then(|| vec![Item::new(Look::Heading, mode.title())]));
        rows.extend(actions.chunks(2).map(<[Item]>::to_vec));

        rows.push(vec![Item::new(Look::Heading, "Leave")]);
        if is_own {
            rows.push(vec![
                Item::button("Start again", Command::Restart).about("A new run of this mode, with your progress."),
                Item::button("Title screen", Command::Title).about("This run waits until you start another."),
            ]);
        }
        rows.push(vec![Item::button("Quit", Command::Quit).about("Q does the same.")]);
        titled("Paused", 480.0, rows)
    }
}
