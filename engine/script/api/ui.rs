//! `ui`: what a mode's `draw` paints with. It measures in units of layout, or in tiles inside `ui:view`.

use std::cell::RefMut;

use mlua::{Error, Function, Lua, Result, Table, Value, Variadic};

use super::arguments::{Finite, Named, figures};
use super::{ActorHandle, UserDataBuilder};
use crate::maze::Fingerprint;
use crate::mods::unknown_name;
use crate::render::{Align, CameraParams, Color, Name, Part, Rect, SceneBuilder, TextStyle};
use crate::script::context::ScriptContext;
use crate::script::{Phase, keys};
use crate::world::Point;

pub struct UiHandle;

type Area = (Finite, Finite, Finite, Finite);

/// Charges the script `steps` for what it is about to draw, and returns the draw list.
fn scene_builder(host: &ScriptContext, steps: usize) -> Result<RefMut<'_, SceneBuilder>> {
    if host.run.phase.get() != Phase::Drawing {
        return Err(Error::runtime("ui can be used only while drawing"));
    }
    host.meter.charge(steps)?;
    Ok(host.run.scene_builder.borrow_mut())
}

fn area((x, y, width, height): Area) -> Rect {
    Rect::new(x.single(), y.single(), width.single(), height.single())
}

fn point(x: Finite, y: Finite) -> [f32; 2] {
    [x.single(), y.single()]
}

pub fn bind(class: &mut UserDataBuilder<'_, UiHandle>) {
    class.field("width", |host, _, _| Ok(scene_builder(host, 0)?.screen().width));
    class.field("height", |host, _, _| Ok(scene_builder(host, 0)?.screen().height));
    class.field("visible", |host, lua, _| {
        let Rect { x, y, width, height } = scene_builder(host, 0)?.visible();
        figures(lua, [(c"x", x.into()), (c"y", y.into()), (c"width", width.into()), (c"height", height.into())])
    });
    class.field("between_ticks", |host, _, _| Ok(scene_builder(host, 0)?.frame.between_ticks));
    class.field("time", |host, _, _| Ok(scene_builder(host, 0)?.decoration_time()));
    class.field("paused", |host, _, _| Ok(scene_builder(host, 0)?.viewer.is_paused));
    class.field("flash", |host, _, _| Ok(scene_builder(host, 0)?.viewer.accessibility.flash));
    class.field("reduced_motion", |host, _, _| Ok(scene_builder(host, 0)?.viewer.accessibility.reduced_motion));
    class.field("gamepad", |host, _, _| Ok(scene_builder(host, 0)?.viewer.prefers_pad));
    class.field("ghost", |host, lua, _| {
        let ghost = scene_builder(host, 0)?.viewer.ghost;
        let fields = ghost.map(|it| [(c"x", it.at[0].into()), (c"y", it.at[1].into()), (c"seconds", it.seconds)]);
        fields.map(|fields| figures(lua, fields)).transpose()
    });
    class.method("button", |host, _, _, (action, x, y, width, height): (String, _, _, _, _)| {
        let action = host.ready().mode.action_or_menu(&action).map_err(Error::runtime)?.cloned();
        Ok(scene_builder(host, 100)?.button(action.unwrap_or_else(|| keys::MENU.into()), area((x, y, width, height))))
    });
    class.method("background", |host, _, _, color| {
        scene_builder(host, 0).map(|mut scene_builder| scene_builder.background = color)
    });
    bind_shapes(class);
    bind_text(class);
    bind_maze(class);
    bind_motion(class);
}

fn bind_shapes(class: &mut UserDataBuilder<'_, UiHandle>) {
    class.method("rect", |host, _, _, (x, y, width, height, color, radius): (_, _, _, _, Color, Option<Finite>)| {
        scene_builder(host, 10).map(|mut scene_builder| {
            scene_builder.rect(area((x, y, width, height)), radius.map_or(0.0, Finite::single), color)
        })
    });
    class.method("disc", |host, _, _, (x, y, radius, color): (_, _, Finite, Color)| {
        scene_builder(host, 10).map(|mut scene_builder| scene_builder.disc(point(x, y), radius.single(), color))
    });
    class.method("glow", |host, _, _, (x, y, radius, color): (_, _, Finite, Color)| {
        scene_builder(host, 10).map(|mut scene_builder| scene_builder.glow(point(x, y), radius.single(), color))
    });
    class.method("light", |host, _, _, (x, y, radius, color): (_, _, Finite, Color)| {
        scene_builder(host, 100)
            .map(|mut scene_builder| scene_builder.light(point(x, y), radius.single().max(0.0), color))
    });
    class.method("ring", |host, _, _, (x, y, radius, width, color): (_, _, Finite, Finite, Color)| {
        scene_builder(host, 10)
            .map(|mut scene_builder| scene_builder.ring(point(x, y), radius.single(), width.single(), color))
    });
    class.method("line", |host, _, _, (x0, y0, x1, y1, width, color): (_, _, _, _, Finite, Color)| {
        scene_builder(host, 10)
            .map(|mut scene_builder| scene_builder.line(point(x0, y0), point(x1, y1), width.single(), color))
    });
    class.method("image", |host, lua, _, (name, x, y, width, height, options): (String, _, _, _, _, Named)| {
        let options = options.only(lua, &["color", "angle"])?;
        let (tint, angle) =
            (options.get("color")?.unwrap_or(Color::WHITE), options.get("angle")?.map_or(0.0, Finite::single));
        let picture = host.pictures.find(&name, host.running_mod()).map_err(Error::runtime)?;
        scene_builder(host, 10)
            .map(|mut scene_builder| scene_builder.picture(&picture, area((x, y, width, height)), angle, tint))
    });
    class.method("mix", |_, _, _, (from, to, share): (Color, Color, Finite)| {
        Ok(from.mix(to, share.single().clamp(0.0, 1.0)).0)
    });
}

fn bind_text(class: &mut UserDataBuilder<'_, UiHandle>) {
    class.method("text", |host, lua, _, (text, x, y, options): (mlua::LuaString, _, _, Named)| {
        let style = text_style(host, lua, options)?;
        let [width, height] =
            scene_builder(host, 10 * text.as_bytes().len())?.text(&text.to_string_lossy(), point(x, y), &style);
        Ok((width, height))
    });
    class.method("shorten", |host, _, _, (text, width, size): (mlua::LuaString, Finite, Finite)| {
        Ok(scene_builder(host, 10 * text.as_bytes().len())?.shortened(
            &text.to_string_lossy(),
            size.single(),
            width.single(),
        ))
    });
    class.method("measure", |host, lua, _, (text, options): (mlua::LuaString, Named)| {
        let style = text_style(host, lua, options)?;
        let [width, height] = scene_builder(host, 10 * text.as_bytes().len())?.measure(&text.to_string_lossy(), &style);
        Ok((width, height))
    });
}

fn text_style(host: &ScriptContext, lua: &Lua, options: Named) -> Result<TextStyle> {
    let options = options.only(lua, &["size", "color", "align", "width"])?;
    let align = match options.get::<String>("align")?.as_deref() {
        None | Some("left") => Align::Left,
        Some("center") => Align::Center,
        Some("right") => Align::Right,
        Some(other) => return Err(Error::runtime(unknown_name("alignment", other, ["left", "center", "right"]))),
    };
    let (size, color) =
        (options.number("size", 18.0, 0.0..=1000.0)? as f32, options.get("color")?.unwrap_or(host.ready().theme.text));
    Ok(TextStyle { size, color, align, width: options.get("width")?.map_or(f32::INFINITY, Finite::single) })
}

fn bind_maze(class: &mut UserDataBuilder<'_, UiHandle>) {
    class.method("view", |host, lua, _, (options, draw): (Named, Function)| {
        let framing = framing(host, lua, options)?;
        let outer = scene_builder(host, 100)?.enter_view(&framing);
        let drawn = draw.call::<()>(());
        host.run.scene_builder.borrow_mut().leave(outer);
        drawn
    });
    class.method("ground", |host, _, _, (plain, part): (bool, Option<String>)| {
        let part = match part.as_deref() {
            None => Part::Both,
            Some("floor") => Part::Floor,
            Some("walls") => Part::Walls,
            Some(other) => return Err(Error::runtime(unknown_name("part", other, ["floor", "walls"]))),
        };
        scene_builder(host, 10_000)
            .map(|mut scene_builder| scene_builder.ground(&host.world(), &host.ready().terrains.looks, plain, part))
    });
    class.method("paint", |host, _, _, (layer, color): (String, Color)| {
        let (mut scene_builder, world) = (scene_builder(host, 10_000)?, host.world());
        world
            .visualization
            .paint
            .get(&layer)
            .into_iter()
            .for_each(|paint| scene_builder.paint(paint, &world.map.grid, color));
        Ok(())
    });
    class.method("actors", |host, _, _, ()| {
        scene_builder(host, 10_000)
            .map(|mut scene_builder| scene_builder.actors(&host.world(), &|id| host.pictures.get(id).ok()))
    });
    class.method("marks", |host, _, _, ()| {
        scene_builder(host, 10_000).map(|mut scene_builder| scene_builder.marks(&host.world()))
    });
    class.method("particles", |host, _, _, ()| {
        scene_builder(host, 10_000).map(|mut scene_builder| scene_builder.particles(&host.world()))
    });
    class.method("shots", |host, _, _, ()| {
        scene_builder(host, 10_000).map(|mut scene_builder| scene_builder.shots(&host.world()))
    });
    class.method("swatch", |host, _, _, (name, x, y, size): (String, _, _, Finite)| {
        let (terrains, id) = (&host.ready().terrains, host.terrain_id(&name)?);
        let (look, push) = (&terrains.looks[usize::from(id.0)], terrains.palette.get(id).push);
        scene_builder(host, 10).map(|mut scene_builder| scene_builder.swatch(look, push, area((x, y, size, size))))
    });
    class.method("position", |host, _, _, actor: ActorHandle| {
        let scene_builder = scene_builder(host, 0)?;
        actor.read(host, |actor| scene_builder.position_of(actor)).map(|[x, y]| (x, y))
    });
    class.method("path", |host, _, _, (cells, width, color): (Table, Finite, Color)| {
        let centre = |cell: Result<Point>| cell.map(|cell| [cell.x as f32 + 0.5, cell.y as f32 + 0.5]);
        let points = cells.sequence_values().map(centre).collect::<Result<Vec<_>>>()?;
        let mut scene_builder = scene_builder(host, 10 * points.len())?;
        // A teleporter leaves a gap.
        let stretches = points.chunk_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() <= 1.0);
        stretches.for_each(|stretch| scene_builder.path(stretch.iter().copied(), width.single(), color));
        Ok(())
    });
    class.method("trail", |host, _, _, (actor, width, color): (ActorHandle, Finite, Color)| {
        let mut scene_builder = scene_builder(host, 10_000)?;
        actor.read(host, |actor| scene_builder.trail(actor, width.single(), color))
    });
}

fn framing(host: &ScriptContext, lua: &Lua, options: Named) -> Result<CameraParams> {
    let options = options.only(
        lua,
        &[
            "name", "x", "y", "width", "height", "follow", "centre", "tile", "max_tile", "overview", "margin", "lead",
            "shake", "steered",
        ],
    )?;
    let name: String = options.get("name")?.unwrap_or_default();
    let (follow, screen) = (options.get::<ActorHandle>("follow")?, scene_builder(host, 0)?.screen());
    let length = |name, default: f32| Ok::<_, Error>(options.get(name)?.map_or(default, Finite::single));
    let offset =
        |name| Ok::<_, Error>(options.get(name)?.map_or([0.0; 2], |by: Point| point(Finite(by.x), Finite(by.y))));
    let (world, is_calm) = (host.world(), scene_builder(host, 0)?.viewer.accessibility.reduced_motion);
    let lead = offset("lead")?.map(|tiles| if is_calm { 0.0 } else { tiles });
    if options.get::<Point>("steered")?.is_some() {
        scene_builder(host, 0)?.steered = Some(offset("steered")?);
    }
    let extent = [world.map.grid.width() as f32, world.map.grid.height() as f32];
    let follow =
        follow.map(|actor| actor.read(host, |actor| host.run.scene_builder.borrow().position_of(actor))).transpose()?;
    let follow = follow.or(options.get::<Point>("centre")?.map(|at| point(Finite(at.x), Finite(at.y))));
    Ok(CameraParams {
        name: Name::of(("view", name, world.map_number)),
        area: Rect::new(
            length("x", 0.0)?,
            length("y", 0.0)?,
            length("width", screen.width)?,
            length("height", screen.height)?,
        ),
        extent,
        follow: follow.map_or(extent.map(|tiles| tiles / 2.0), |[x, y]| [x + lead[0], y + lead[1]]),
        shake: offset("shake")?,
        tile: length("tile", 0.0)?,
        max_tile: length("max_tile", 64.0)?,
        overview: length("overview", 0.0)?,
        margin: length("margin", 0.0)?.max(0.0),
    })
}

fn bind_motion(class: &mut UserDataBuilder<'_, UiHandle>) {
    class.method("fade", |host, _, _, (opacity, draw): (Finite, Function)| {
        let outer = scene_builder(host, 10)?.enter_fade(opacity.single());
        let drawn = if opacity.0 > 0.0 { draw.call::<()>(()) } else { Ok(()) };
        host.run.scene_builder.borrow_mut().leave(outer);
        drawn
    });
    class.method("box", |host, _, _, (x, y, width, height, factor, draw): (_, _, _, _, Finite, Function)| {
        let factor = factor.within("the factor", 0.01..=10.0)? as f32;
        let outer = scene_builder(host, 100)?.enter_box(area((x, y, width, height)), factor);
        let drawn = draw.call::<()>(());
        host.run.scene_builder.borrow_mut().leave(outer);
        drawn
    });
    class.method("keep", |host, _, _, (name, draw, shown): (mlua::LuaString, Function, Variadic<Value>)| {
        let mix = |hash: Fingerprint, value: &Value| match value {
            Value::Nil => Ok(hash.bytes(b"n")),
            Value::Boolean(flag) => Ok(hash.bytes(&[b'b', u8::from(*flag)])),
            Value::Integer(whole) => Ok(hash.bytes(b"#").number(*whole as f64)),
            Value::Number(number) => Ok(hash.bytes(b"#").number(*number)),
            Value::String(text) => {
                let text = text.as_bytes();
                host.meter.charge(text.len() / 16).map(|()| hash.bytes(b"'").word(text.len() as u64).bytes(&text))
            }
            other => {
                Err(Error::runtime(format!("a part shows text, numbers and booleans, not a {}", other.type_name())))
            }
        };
        let key = shown.iter().try_fold(mix(Fingerprint::default(), &Value::String(name))?, mix)?.finish();
        let repeated = scene_builder(host, 1000)?.repeat(key);
        repeated.or_else(|mark| draw.call::<()>(()).map(|()| host.run.scene_builder.borrow_mut().keep(key, mark)))
    });
    class.method("ease", |host, _, _, (name, target, lag): (mlua::LuaString, Finite, Option<Finite>)| {
        let (name, lag) = (&*name.as_bytes(), lag.map_or(0.15, |lag| lag.0));
        Ok(scene_builder(host, 100 + name.len())?.ease(Name::of(("ease", name)), [target.0, 0.0], lag)[0])
    });
    class.method("age", |host, _, _, name: String| {
        Ok(scene_builder(host, 100 + name.len())?.age(Name::of(("age", name))))
    });
}
