//! A pseudo-terminal, and the screen that a program has drawn on it.

use crate::{Sandbox, eventually, poll};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    /// `None` once the terminal has gone away.
    pty: Option<Pty>,
    parser: vt100::Parser,
    /// All that the program has written.
    pub bytes: Vec<u8>,
}

struct Pty {
    _master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    pub fn open(sandbox: &Sandbox, line: &str, columns: u16, rows: u16) -> Self {
        let template = sandbox.command(line);
        let mut command = CommandBuilder::new(template.get_program());
        command.args(template.get_args());
        command.cwd(sandbox.path(""));
        template.get_envs().for_each(|(name, value)| command.env(name, value.unwrap_or_default()));
        // With no controlling terminal there is no SIGHUP, so a hang-up is the hard kind to notice.
        command.set_controlling_tty(false);
        let size = PtySize { rows, cols: columns, ..PtySize::default() };
        let pair = portable_pty::native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while reader
                .read(&mut chunk)
                .is_ok_and(|count| count > 0 && sender.send(chunk[..count].to_vec()).is_ok())
            {}
        });
        let pty = Pty { keyboard: pair.master.take_writer().unwrap(), _master: pair.master, output };
        Self {
            child,
            pty: Some(pty),
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            bytes: Vec::new(),
        }
    }

    pub fn pid(&self) -> u64 {
        self.child.process_id().unwrap().into()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.pty.as_mut().unwrap().keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        for chunk in self.pty.iter().flat_map(|pty| pty.output.try_iter()) {
            self.parser.process(&chunk);
            self.bytes.extend(chunk);
        }
        self.parser.screen()
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let found = poll(|| self.screen().contents().contains(text).then_some(()));
        assert!(found.is_some(), "`{text}` is not on the screen:\n{}", self.screen().contents());
        self
    }

    /// Closes the terminal's end. Its reader lets go at the program's next output.
    pub fn hang_up(&mut self) {
        self.pty = None;
    }

    pub fn exit_code(&mut self) -> u32 {
        eventually("the console exits", || self.child.try_wait().unwrap()).exit_code()
    }

    /// Waits for the main screen, the cursor and the mouse to be given back, and counts how often.
    pub fn times_restored(&mut self) -> usize {
        eventually("the terminal is restored", || {
            let screen = self.screen();
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            (!screen.alternate_screen() && !screen.hide_cursor() && !has_mouse).then_some(())
        });
        String::from_utf8_lossy(&self.bytes).matches("\x1b[?1049l").count()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
