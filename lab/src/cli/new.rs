//! `rookery new`.

use anyhow::Context;
use rookery_content::templates::Template;
use std::path::Path;

pub fn start(what: &str, name: &str) -> anyhow::Result<()> {
    let file = Template::named(what).context("there is no such template")?.write(name, Path::new(""))?;
    Ok(super::print(&format!("Wrote {file}. Its first lines say how to try it."))?)
}
