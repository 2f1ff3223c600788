//! What the engine says over the top of any mode: mods' errors, and passing notices. It uses no script, since it
//! has to work when scripts do not.

use crate::mods::{Fault, plain_text};
use crate::render::{Color, DEFAULT_VIEWPORT_SIZE, Rect, SceneBuilder, TextStyle};
use crate::script::Theme;

const MARGIN: f32 = 14.0;
const MAX_NOTIFICATION_WIDTH: f32 = 480.0;
const MAX_FAULT_COUNT: usize = 3;
const MAX_TRACEBACK_LENGTH: usize = 4;

const ALARM: Color = Color([74, 18, 28, 255]);
const FAINT: Color = Color([240, 196, 200, 255]);

/// A line for the player that is not about the game itself.
#[derive(Debug, Clone)]
pub struct Notification {
    pub text: String,
    pub opacity: f32,
}

/// The pixels to keep at the bottom for the faults, so that they hide nothing of a game that goes on.
pub(super) fn strip(scene_builder: &mut SceneBuilder, faults: &[Fault]) -> u32 {
    if faults.is_empty() {
        return 0;
    }
    (size_of(scene_builder, &describe(faults, false), scene_builder.screen().width)[1] * scene_builder.scale()) as u32
}

pub(super) fn draw(
    scene_builder: &mut SceneBuilder,
    theme: &Theme,
    faults: &[Fault],
    stalled: bool,
    notices: &[Notification],
) {
    scene_builder.lay_out(DEFAULT_VIEWPORT_SIZE, 0);
    let screen = scene_builder.screen();
    let mut taken = 0.0;
    if !faults.is_empty() {
        let lines = describe(faults, stalled);
        let [_, height] = size_of(scene_builder, &lines, screen.width);
        plate(scene_builder, Rect::new(0.0, screen.height - height, screen.width, height), 0.0, ALARM, &lines);
        taken = height * scene_builder.scale();
    }
    scene_builder.lay_out([MAX_NOTIFICATION_WIDTH + 2.0 * MARGIN, 375.0], taken as u32);
    let Rect { width: right, height: mut bottom, .. } = scene_builder.screen();
    for notice in notices {
        let lines = [(notice.text.clone(), TextStyle::new(16.0, theme.text))];
        let [width, height] = size_of(scene_builder, &lines, MAX_NOTIFICATION_WIDTH);
        bottom -= height + MARGIN;
        let (outer, area) =
            (scene_builder.enter_fade(notice.opacity), Rect::new(right - width - MARGIN, bottom, width + 1.0, height));
        scene_builder.rect(area.grown(2.0), theme.radius + 2.0, theme.info);
        plate(scene_builder, area, theme.radius, theme.well, &lines);
        scene_builder.leave(outer);
    }
}

fn describe(faults: &[Fault], stalled: bool) -> Vec<(String, TextStyle)> {
    let mut lines = Vec::new();
    for fault in faults.iter().take(MAX_FAULT_COUNT) {
        let headline = Fault { traceback: Vec::new(), ..fault.clone() }.to_string().replace('\n', " ");
        lines.push((plain_text(&headline).chars().take(400).collect(), TextStyle::new(16.0, Color::WHITE)));
        let frames = fault.traceback.iter().take(MAX_TRACEBACK_LENGTH);
        lines.extend(frames.map(|frame| (format!("    {}", plain_text(frame)), TextStyle::new(14.0, FAINT))));
    }
    let more = faults
        .len()
        .checked_sub(MAX_FAULT_COUNT + 1)
        .map_or(String::new(), |extra| format!("{} more in the terminal. ", extra + 1));
    let advice = if stalled {
        "The game is paused until the script is fixed and saved."
    } else {
        "The game goes on. Fix and save the file, and this will clear."
    };
    lines.push((more + advice, TextStyle::new(14.0, FAINT)));
    lines
}

/// The size of a plate for `paragraphs` that is at most `widest`.
fn size_of(scene_builder: &mut SceneBuilder, paragraphs: &[(String, TextStyle)], widest: f32) -> [f32; 2] {
    paragraphs.iter().fold([0.0, MARGIN], |[width, height], (text, style)| {
        let size = scene_builder.measure(text, &TextStyle { width: widest - 2.0 * MARGIN, ..*style });
        [width.max(size[0] + 2.0 * MARGIN), height + size[1] + 2.0]
    })
}

fn plate(scene_builder: &mut SceneBuilder, area: Rect, radius: f32, color: Color, paragraphs: &[(String, TextStyle)]) {
    scene_builder.rect(area, radius, color);
    let mut top = area.y + MARGIN / 2.0;
    for (text, style) in paragraphs {
        top +=
            scene_builder.text(text, [area.x + MARGIN, top], &TextStyle { width: area.width - 2.0 * MARGIN, ..*style })
                [1]
                + 2.0;
    }
}
