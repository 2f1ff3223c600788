//! `make bench`: each figure beside its peer, in one run. An argument picks the groups whose names contain it.

mod arena;
mod bindings;
mod carving;
mod commands;
mod countermeasures;
mod crowds;
#[path = "../integration/window/desktop.rs"]
#[allow(dead_code)]
mod desktop;
mod directors;
mod memory;
mod mods;
mod play;
#[path = "../integration/population.rs"]
mod population;
mod routes;
#[path = "../integration/support.rs"]
#[allow(dead_code)]
mod support;
mod timing;
mod window;

#[global_allocator]
static ALLOCATOR: timing::CountingAllocator = timing::CountingAllocator;

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let groups: [(&str, fn()); _] = [
        ("carving", carving::run),
        ("growth", carving::growth),
        ("routes", routes::run),
        ("play", play::run),
        ("frames", window::frames),
        ("commands", commands::run),
        ("bindings", bindings::run),
        ("memory", memory::run),
        ("kills", window::kills),
        ("crowds", crowds::run),
        ("mods", mods::run),
        ("arena", arena::run),
        ("directors", directors::run),
        ("difficulty", directors::difficulty),
        ("countermeasures", countermeasures::run),
    ];
    for (name, run) in groups.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("\n{name}");
        run();
    }
}
