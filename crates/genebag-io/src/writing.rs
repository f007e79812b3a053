//! Replacing a file without losing it, or what protects it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use genebag_cohort::Error;
use tempfile::NamedTempFile;

/// Writes a file under a temporary name and renames it, so that it is never seen in part. It keeps
/// the permissions of the file that it replaces.
/// A link is followed, and a pipe or a device is written to, so that neither is replaced.
///
/// # Errors
/// If the file cannot be written, or is write-protected. An earlier file of that name is then
/// unchanged.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let Some(target) = replaced_file(path) else { return fs::write(path, bytes) };
        refuse_protected(&target)?;
        let mut file = temporary_file(folder_of(&target))?;
        inherit_permissions(&target, file.as_file())?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(target)?;
        Ok(())
    };
    write().map_err(|cause| Error::write(path.to_owned(), cause))
}

/// Finds out whether [`write_whole`] could write this file, once its missing folders are made. It
/// leaves nothing behind.
///
/// # Errors
/// As [`write_whole`].
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let check = || -> io::Result<()> {
        let Some(target) = replaced_file(path) else {
            let is_broken_link = !path.exists();
            return if is_broken_link { check_link_target(path) } else { Ok(()) };
        };
        refuse_protected(&target)?;
        let nearest = folder_of(&target).ancestors().find(|it| it.symlink_metadata().is_ok());
        temporary_file(nearest.unwrap_or(Path::new("."))).map(drop)
    };
    check().map_err(|cause| Error::write(path.to_owned(), cause))
}

/// Refuses a file that may not be written, although its folder would let it be replaced.
///
/// # Errors
/// If there is such a file.
pub fn check_unprotected(path: &Path) -> Result<(), Error> {
    refuse_protected(path).map_err(|cause| Error::write(path.to_owned(), cause))
}

/// Gives `new` the permissions of the file at `old`, if there is one.
///
/// # Errors
/// If they cannot be set.
pub fn inherit_permissions(old: &Path, new: &File) -> io::Result<()> {
    let Ok(old) = old.metadata() else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a member may give a file to a group, and only root to another user.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    // Some file systems give all files the same permissions, and refuse to set any.
    if new.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    new.set_permissions(old.permissions())
}

/// The name to rename to. `None` for a pipe, a device, or a link that leads to no named file.
fn replaced_file(path: &Path) -> Option<PathBuf> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return None;
    }
    path.canonicalize().ok().or_else(|| (!path.is_symlink()).then(|| path.to_owned()))
}

fn check_link_target(link: &Path) -> io::Result<()> {
    refuse_protected(link)?;
    let target = folder_of(link).join(link.read_link()?);
    temporary_file(folder_of(&target)).map(drop)
}

fn refuse_protected(path: &Path) -> io::Result<()> {
    let found = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        found => found?,
    };
    // Root may open any file, so the permissions are asked too.
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    if found.permissions().readonly()
        || OpenOptions::new().write(true).open(path).is_err_and(is_denied)
    {
        let problem = "the file is write-protected; move it, make it writable, or write elsewhere";
        return Err(io::Error::new(ErrorKind::PermissionDenied, problem));
    }
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `create_new` leaves the permissions to the umask, where tempfile's own are private.
fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}
