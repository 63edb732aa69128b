//! Files that a kill cannot leave half written.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made as any file is, since a temporary one would be private.
    let mut file = (tempfile::Builder::new().suffix(".unfinished"))
        .make_in(path.with_file_name(""), |name| File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
