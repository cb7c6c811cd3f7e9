use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes the place of any old one only when it is complete. Its errors name it.
pub struct WholeFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// Where it is written meanwhile. A pipe or a device cannot be replaced, and has none.
    draft: Option<TempPath>,
}

impl WholeFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Self::direct(path);
        }
        let open = || {
            // A symbolic link is written through, not replaced.
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let (folder, name) = (path.parent().unwrap_or(Path::new(".")), path.with_added_extension("part"));
            std::fs::read_dir(folder)?;
            let mut builder = tempfile::Builder::new();
            let draft = builder
                .prefix(name.file_name().unwrap_or_default())
                .make_in(folder, |draft| File::create_new(draft))?;
            let (file, draft) = draft.into_parts();
            Ok(Self { path, file: BufWriter::new(file), draft: Some(draft) })
        };
        open().map_err(|error| named(path, &error))
    }

    /// Like [`Self::create`], but with no old file to keep safe, what is written is there at once.
    pub fn growing(path: &Path) -> io::Result<Self> {
        if path.exists() { Self::create(path) } else { Self::direct(path) }
    }

    fn direct(path: &Path) -> io::Result<Self> {
        let file = File::create(path).map_err(|error| named(path, &error))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: None })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(draft) = self.draft else { return Ok(()) };
        let synced = self.file.get_ref().sync_all();
        drop(self.file);
        synced.and_then(|()| Ok(draft.persist(&self.path)?)).map_err(|error| named(&self.path, &error))
    }

    pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(contents.as_ref())?;
        file.finish()
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| named(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| named(&self.path, &error))
    }
}

fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
