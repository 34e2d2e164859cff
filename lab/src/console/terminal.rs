//! Takes the terminal over, and gives it back exactly once however the console ends.

use super::Event;
use crossbeam_channel::Sender;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::prelude::*;
use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn require() -> anyhow::Result<()> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    anyhow::ensure!(
        is_terminal,
        "the console needs a terminal; from a script, use `rookery serve`, `ctl` or `run`"
    );
    Ok(())
}

pub struct Screen {
    /// Ratatui's own drop prints if the terminal has gone, and that would panic.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<io::BufWriter<Stdout>>>>,
    use_colour: bool,
}

impl Screen {
    pub(super) fn open(events: Sender<Event>) -> io::Result<Self> {
        let on_signal = events.clone();
        ctrlc::set_handler(move || drop(on_signal.send(Event::Leave))).map_err(io::Error::other)?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
            std::process::exit(101);
        }));

        let terminal =
            ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?);
        let screen =
            Self { terminal, use_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        IS_TAKEN.store(true, Ordering::SeqCst);
        crossterm::terminal::enable_raw_mode()?;
        crossterm::execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;

        #[cfg(unix)]
        leave_on_hang_up(events.clone());
        std::thread::spawn(move || {
            while let Ok(event) = crossterm::event::read() {
                let is_idle_mouse = event.as_mouse_event().is_some_and(|mouse| mouse.kind.is_moved());
                if !is_idle_mouse {
                    events.send(Event::Terminal(event))?;
                }
            }
            events.send(Event::Leave)
        });
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let drawn = self.terminal.draw(|frame| {
            draw(frame);
            if !self.use_colour {
                let area = frame.area();
                frame.buffer_mut().set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
            }
        });
        drawn.map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        crossterm::execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, crossterm::cursor::Show)
            .ok();
        crossterm::terminal::disable_raw_mode().ok();
    }
}

/// A terminal can go without a SIGHUP, and crossterm's reader would then spin on it.
#[cfg(unix)]
fn leave_on_hang_up(events: Sender<Event>) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        events.send(Event::Leave)
    });
}
