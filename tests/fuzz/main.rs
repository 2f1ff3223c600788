//! libFuzzer on the parser that `FEED` names. `make fuzz` runs it.

#![no_main]

#[path = "../integration/parsers/feeds.rs"]
mod feeds;

use std::sync::LazyLock;

static FEED: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let wanted = std::env::var("FEED").unwrap_or_default();
    feeds::FEEDS.into_iter().find(|(name, _)| *name == wanted).expect("FEED names a parser").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| FEED(bytes));
