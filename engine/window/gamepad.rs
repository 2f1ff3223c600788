//! Gamepads: the left stick moves, the right stick aims, and buttons are keys with names of their own.

use ggez::Context;
use ggez::event::{Axis, Button};
use ggez::input::gamepad::gilrs::EventType;

use crate::frontend::Frontend;
use crate::world::Point;

/// gilrs has already taken out the pad's own dead zone, where it knows one, so this need only cover wear.
const DEAD_ZONE: f64 = 0.1;
/// A stick that is let go wobbles on its way back, so aim follows only a firm push.
const FIRM_PUSH: f64 = 0.35;

#[derive(Default)]
pub struct Gamepads {
    /// Whether one has been touched, so that losing it matters.
    is_in_use: bool,
}

impl Gamepads {
    pub fn read(&mut self, context: &mut Context, shell: &mut Frontend) {
        while let Some(event) = context.gamepad.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => shell.press(&button_name(button), None),
                EventType::ButtonReleased(button, _) => shell.release(&button_name(button)),
                EventType::Disconnected if self.is_in_use => shell.look_away(),
                _ => {}
            }
            self.is_in_use |= matches!(event.event, EventType::ButtonPressed(..) | EventType::AxisChanged(..));
        }
        let (tilt, aim) = sticks(context);
        shell.move_sticks(tilt, aim);
    }
}

/// The name by which modes bind a button: `pad_south`, `pad_righttrigger2`.
fn button_name(button: Button) -> String {
    format!("pad_{button:?}").to_lowercase()
}

/// The left stick's tilt, and the right stick's angle if it is being pushed.
fn sticks(context: &Context) -> (Point, Option<f64>) {
    let strongest = |across: Axis, up: Axis| {
        let tilts = context
            .gamepad
            .gamepads()
            .map(|(_, pad)| tilt(Point::new(pad.value(across).into(), (-pad.value(up)).into())));
        tilts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    };
    let aim = strongest(Axis::RightStickX, Axis::RightStickY);
    (strongest(Axis::LeftStickX, Axis::LeftStickY), (aim.length() > FIRM_PUSH).then(|| aim.angle()))
}

/// A round dead zone, with the rest stretched so that speed rises from zero at its rim.
fn tilt(raw: Point) -> Point {
    raw.unit().unwrap_or_default() * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dead_zone_is_round_and_never_bends_a_direction() {
        for degrees in -179..180 {
            let way = Point::at_angle(f64::from(degrees).to_radians());
            assert_eq!(tilt(way * 0.08).length(), 0.0);
            assert!(tilt(way * 0.11).length() < 0.02 && (tilt(way * 1.3).length() - 1.0).abs() < 1e-9);
            assert!((tilt(way * 0.3).angle() - way.angle()).abs() < 1e-9);
        }
    }
}
