//! Files that a kill cannot leave half written.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::with_suffix_in(".unfinished", path.with_file_name(""))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
