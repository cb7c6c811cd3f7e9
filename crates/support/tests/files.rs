//! The rule for replacing files, backups, and what a killed run leaves behind.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use fragmind_support::files::{Destination, WriteError, is_same_file, seal};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn is_own(path: &Path) -> bool {
    read(path).starts_with("generated")
}

#[test]
fn an_edited_file_needs_force_unless_nothing_would_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "").unwrap();
    let destination = Destination::edited(&path);
    assert_eq!(destination.save("first").unwrap(), None);
    assert_eq!(destination.save("first").unwrap(), None);
    assert!(matches!(
        destination.save("second"),
        Err(WriteError::Exists { .. })
    ));
    assert_eq!(read(&path), "first");
    assert_eq!(names_in(folder.path()), ["a"]);
}

#[test]
fn the_first_backup_and_the_twenty_newest_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let destination = Destination::edited(folder.path().join("a")).forced(true);
    for version in 1..=31 {
        destination.save(version.to_string()).unwrap();
    }
    assert_eq!(read(folder.path().join("a")), "31");
    assert_eq!(read(folder.path().join("a.old")), "1");
    for version in 11..=30 {
        assert_eq!(
            read(folder.path().join(format!("a.old.{version}"))),
            version.to_string()
        );
    }
    assert_eq!(names_in(folder.path()).len(), 22);
}

#[test]
fn generated_output_replaces_only_its_own_kind_without_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "mine").unwrap();
    let destination = Destination::generated(&path, is_own);
    assert!(matches!(
        destination.stream(),
        Err(WriteError::Exists { .. })
    ));
    let backup = destination
        .clone()
        .forced(true)
        .save("generated once")
        .unwrap();
    assert_eq!(read(backup.unwrap()), "mine");
    assert_eq!(destination.save("generated twice").unwrap(), None);
    assert_eq!(read(&path), "generated twice");
}

#[test]
fn a_stream_has_no_name_until_it_is_finished_and_backs_up_what_was_put_there_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "generated once").unwrap();
    let mut stream = Destination::generated(&path, is_own).stream().unwrap();
    stream.write_all(b"generated twice").unwrap();
    stream.flush().unwrap();
    assert_eq!(read(&path), "generated once");
    #[cfg(unix)]
    assert_eq!(names_in(folder.path()), ["a"]);

    fs::write(&path, "mine").unwrap();
    assert_eq!(read(stream.finish().unwrap().unwrap()), "mine");
    assert_eq!(read(&path), "generated twice");
}

#[test]
fn a_killed_runs_draft_is_removed_but_not_a_running_ones() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        ".fragmind-killed.part",
        ".fragmind-active.part",
        "download.part",
    ] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    let active = File::open(folder.path().join(".fragmind-active.part")).unwrap();
    active.lock().unwrap();
    Destination::edited(folder.path().join("a"))
        .save("whole")
        .unwrap();
    assert_eq!(
        names_in(folder.path()),
        [".fragmind-active.part", "a", "download.part"]
    );
}

#[test]
#[cfg(unix)]
fn links_are_written_through_and_permissions_are_kept_and_obeyed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("target");
    let link = folder.path().join("link");
    symlink("target", &link).unwrap();
    assert!(is_same_file(&link, &target));
    let destination = Destination::edited(&link).forced(true);
    destination.save("first").unwrap();

    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    let backup = destination.save("second").unwrap().unwrap();
    assert!(link.is_symlink());
    assert_eq!(read(&target), "second");
    for private in [&target, &backup] {
        assert_eq!(
            private.metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    fs::set_permissions(&target, fs::Permissions::from_mode(0o400)).unwrap();
    assert!(matches!(
        destination.save("third"),
        Err(WriteError::ReadOnly { .. })
    ));
}

#[test]
fn one_file_is_recognised_under_any_spelling() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    assert!(is_same_file(&path("a"), &path("inner/../a")));
    assert!(!is_same_file(&path("a"), &path("inner/a")));
    fs::write(path("a"), "one").unwrap();
    fs::hard_link(path("a"), path("b")).unwrap();
    assert!(is_same_file(&path("a"), &path("b")));
}

#[test]
fn any_edit_breaks_a_seal() {
    let sealed = seal::apply("<p>one</p>");
    assert!(!seal::is_broken(&sealed));
    assert!(seal::is_broken(&sealed.replace("one", "two")));
    assert!(seal::is_broken(&(sealed + "<p>my note</p>")));
}
