//! A virtual display, real key presses on it, and the pictures that a game saves.

use crate::{Process, eventually};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Display {
    pub(crate) name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process(
            server.stdout(Stdio::piped()).spawn().expect("Xvfb is missing; scripts/test installs it"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), _server: server }
    }

    pub fn xdotool(&self, line: &str) -> String {
        let output =
            Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.name).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// All that is on it, by way of a file.
    pub fn picture(&self, path: &Path) -> Picture {
        let status =
            Command::new("import").args(["-window", "root"]).arg(path).env("DISPLAY", &self.name).status();
        assert!(status.expect("ImageMagick is missing").success());
        Picture::open(path)
    }

    /// Waits for the game's window, puts it in the corner and gives it the keyboard.
    pub fn focus_game(&self) {
        let find = || Some(self.xdotool("search --onlyvisible --name ^Rookery$")).filter(|id| !id.is_empty());
        let window = eventually("the window opens", find);
        self.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));
    }

    /// Gives the keyboard to the root window, and parks the pointer on it.
    pub fn focus_elsewhere(&self) {
        let root = self.xdotool("search --maxdepth 0 --name .*");
        self.xdotool(&format!("mousemove 799 599 windowfocus {root}"));
    }
}

pub struct Picture(image::RgbImage);

impl Picture {
    pub fn open(path: &Path) -> Self {
        Self(image::open(path).unwrap().to_rgb8())
    }

    pub fn size(&self) -> (u32, u32) {
        self.0.dimensions()
    }

    /// How many pixels of a region are close to a colour. The region is left, top, right and bottom,
    /// as shares of the picture.
    pub fn count(&self, colour: [u8; 3], region: [f32; 4]) -> usize {
        self.columns_of(colour, region).len()
    }

    /// How far across the region those pixels are on average, from 0 to 1.
    pub fn middle_of(&self, colour: [u8; 3], region: [f32; 4]) -> Option<f32> {
        let columns = Some(self.columns_of(colour, region)).filter(|columns| !columns.is_empty())?;
        let middle = columns.iter().sum::<u32>() as f32 / columns.len() as f32 / self.0.width() as f32;
        Some((middle - region[0]) / (region[2] - region[0]))
    }

    fn columns_of(&self, colour: [u8; 3], [left, top, right, bottom]: [f32; 4]) -> Vec<u32> {
        let (width, height) = (self.0.width() as f32, self.0.height() as f32);
        let is_inside = |x: u32, y: u32| {
            (left..right).contains(&(x as f32 / width)) && (top..bottom).contains(&(y as f32 / height))
        };
        let is_close = |pixel: [u8; 3]| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 12);
        self.0
            .enumerate_pixels()
            .filter(|(x, y, pixel)| is_inside(*x, *y) && is_close(pixel.0))
            .map(|it| it.0)
            .collect()
    }

    /// How many pixels differ from another picture's.
    pub fn difference(&self, other: &Self) -> usize {
        self.0.pixels().zip(other.0.pixels()).filter(|(a, b)| a != b).count()
    }
}
