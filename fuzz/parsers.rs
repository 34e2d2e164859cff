//! Every parser that Rookery has of its own. `PARSER` names the one to fuzz, so one build serves all.

#![no_main]

use rookery_content::tuning::Mix;
use rookery_content::{Bundle, FileKind, Source};
use rookery_host::Recording;
use rookery_link::{Command, FromGame, ToGame};
use rookery_space::import::{ENDINGS, Model};
use std::io::Write;
use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a parser"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let source = || Source { name: "fuzzed".into(), path: None, text: text.as_ref().into() };
    match PARSER.as_str() {
        "commands" => drop((text.parse::<Command>(), Mix::parse(&text, None))),
        "scripts" => drop(rookery_link::script::read(&source())),
        "presets" => {
            let range = Source::find(FileKind::Level, "range", "".as_ref()).unwrap();
            drop(rookery_modes::load(Bundle { presets: vec![source()], ..Bundle::of(range) }.detached()))
        }
        "meshes" => ENDINGS.iter().for_each(|ending| drop(Model::read(ending, bytes, &|_| Ok(bytes.into())))),
        "recordings" => watch(bytes),
        "messages" => {
            rookery_host::net::read_any(bytes);
            drop((serde_json::from_slice::<ToGame>(bytes), serde_json::from_slice::<FromGame>(bytes)))
        }
        other => panic!("there is no parser {other}"),
    }
});

/// The bytes are packed here, since a checksum would stop every change at the door.
fn watch(lines: &[u8]) {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(lines).unwrap();
    if let Ok(recording) = Recording::unpack("fuzzed", &packer.finish().unwrap()[..]) {
        [0, recording.end / 2, recording.end].into_iter().for_each(|tick| drop(recording.film.frame(tick)));
    }
}
