//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::draft::Draft;

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 40;
/// Tables run to gigabytes, for which the default buffer makes too many calls.
const BUFFER_BYTES: usize = 1 << 16;

/// Lets `fill` write a file beside `path`, syncs it, and only then puts it in `path`'s place. A
/// link is followed, and an old file's permissions are kept.
pub fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace_whole(path, |_, file| {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
        fill(&mut writer)?;
        writer.flush()
    })
}

/// Does as [`write_whole`], for a writer that needs the new file's path.
pub fn replace_whole(
    path: &Path,
    fill: impl FnOnce(&Path, &fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let path = destination(path)?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let draft = Draft::new(folder_of(&path))?;
    fill(draft.path(), draft.file())?;
    if let Some(old) = old {
        draft.file().set_permissions(old.permissions())?;
    }
    draft.replace(&path)
}

/// The file that writing to `path` makes or replaces: links are followed, even to what is not there.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("it is a link in a loop of links"))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_to_a_file_that_is_not_there_yet() {
        use std::os::unix::fs::symlink;

        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        symlink("inner/second", at("first")).unwrap();
        symlink("../file", at("inner/second")).unwrap();
        write_whole(&at("first"), |file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read(at("file")).unwrap(), b"new");
        assert!(at("first").is_symlink() && at("inner/second").is_symlink());

        symlink("loop", at("loop")).unwrap();
        assert!(write_whole(&at("loop"), |_| Ok(())).is_err() && at("loop").is_symlink());
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write_whole(&path, |file| file.write_all(b"old")).unwrap();
        let failed =
            write_whole(&path, |file| file.write_all(b"new").and(Err(io::Error::other("full"))));
        assert_eq!(failed.unwrap_err().to_string(), "full");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
