//! Turns what a recorder has gathered into the members of its file. A crowd's frames are written on another thread.

use super::film::Casting;
use super::{MOST_BYTES, Record};
use flate2::Compression;
use flate2::write::GzEncoder;
use rookery_sim::view::Frame;
use serde::Serialize;
use std::fs::File;
use std::io::{self, Write};
use std::thread::JoinHandle;

/// With fewer bodies and shots than this in a member's frames, a thread costs more than it saves.
const WORTH_A_THREAD: usize = 1500;

#[derive(Default)]
pub struct Scribe {
    entries: Vec<Entry>,
    /// One of these two, until a write fails.
    desk: Option<Desk>,
    busy: Option<JoinHandle<io::Result<Desk>>>,
}

enum Entry {
    Line(Vec<u8>),
    /// With the tick of the one before it.
    Frame(Box<Frame>, u64),
}

struct Desk {
    file: File,
    casting: Casting,
    written: u64,
}

fn add_line(lines: &mut Vec<u8>, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *lines, record)?;
    lines.push(b'\n');
    Ok(())
}

impl Scribe {
    pub fn new(file: File) -> Self {
        Self {
            entries: Vec::new(),
            desk: Some(Desk { file, casting: Casting::default(), written: 0 }),
            busy: None,
        }
    }

    pub fn line(&mut self, record: &impl Serialize) -> io::Result<()> {
        let mut line = Vec::new();
        add_line(&mut line, record)?;
        self.entries.push(Entry::Line(line));
        Ok(())
    }

    pub fn frame(&mut self, frame: Frame, since: u64) {
        self.entries.push(Entry::Frame(frame.into(), since));
    }

    /// Starts on a member. If that fails aside, the next call says so.
    pub fn write_member(&mut self) -> io::Result<()> {
        self.wait()?;
        let entries = std::mem::take(&mut self.entries);
        let Some(desk) = self.desk.take_if(|_| !entries.is_empty()) else { return Ok(()) };
        let size = |entry: &Entry| match entry {
            Entry::Line(_) => 0,
            Entry::Frame(frame, _) => frame.bodies.len() + frame.shots.positions.len(),
        };
        match entries.iter().map(size).sum::<usize>() >= WORTH_A_THREAD {
            true => self.busy = Some(std::thread::spawn(move || desk.write(entries))),
            false => self.desk = Some(desk.write(entries)?),
        }
        Ok(())
    }

    /// Until the last member is in the file.
    pub fn wait(&mut self) -> io::Result<()> {
        if let Some(thread) = self.busy.take() {
            self.desk = Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(())
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.busy.take().map(JoinHandle::join);
    }
}

impl Desk {
    /// In one write, so that a kill leaves whole members.
    fn write(mut self, entries: Vec<Entry>) -> io::Result<Self> {
        let mut lines = Vec::new();
        for entry in entries {
            match entry {
                Entry::Line(line) => lines.extend(line),
                Entry::Frame(frame, since) => {
                    let (cast, still) = self.casting.still(*frame, since);
                    for record in cast.into_iter().map(Record::Cast).chain([Record::Frame(still)]) {
                        add_line(&mut lines, &record)?;
                    }
                }
            }
        }
        self.written += lines.len() as u64;
        if self.written > MOST_BYTES {
            return Err(io::Error::other(format!(
                "a recording holds at most {} MB unpacked",
                MOST_BYTES >> 20
            )));
        }
        let mut member = GzEncoder::new(Vec::new(), Compression::fast());
        member.write_all(&lines)?;
        self.file.write_all(&member.finish()?)?;
        Ok(self)
    }
}
