use bloodstream_handoff::{
    FileReply, FileStat, FileState, FileStep, Inspection, files_to_record, inspect_file,
};

use crate::support::input;

const FOLDER: FileStat = FileStat { link: false, file: false, size: 0.0, modified: 7.0 };
const FILE: FileStat = FileStat { file: true, ..FOLDER };

fn done(state: FileState, fingerprint: Option<&str>) -> FileStep {
    FileStep::Done(Inspection { state, fingerprint: fingerprint.map(String::from) })
}

#[test]
fn a_file_is_approached_folder_by_folder_and_then_hashed() {
    let replies = [FileReply::Stat(FOLDER), FileReply::Stat(FILE), FileReply::Sha256(vec![0, 0xab, 1, 2, 3])];
    assert_eq!(
        [0, 1, 2, 3].map(|given| inspect_file("src/a.ts", &replies[..given])),
        [
            FileStep::Stat("src".into()),
            FileStep::Stat("src/a.ts".into()),
            FileStep::Hash("src/a.ts".into()),
            done(FileState::Present, Some("ab0102")),
        ]
    );
}

#[test]
fn links_large_files_and_folders_are_not_read() {
    let after = |path, stat| inspect_file(path, &[FileReply::Stat(stat)]);
    assert_eq!(after("src/a.ts", FileStat { link: true, ..FOLDER }), done(FileState::Linked, None));
    assert_eq!(
        after("a.ts", FileStat { size: 1_048_577.0, ..FILE }),
        done(FileState::Present, Some("1048577@7"))
    );
    assert_eq!(after("a.ts", FOLDER), done(FileState::Missing, None));
    assert_eq!(inspect_file("a.ts", &[FileReply::Failed]), done(FileState::Unreadable, None));
}

#[test]
fn a_note_records_the_first_thirty_files_once_each() {
    let names: Vec<_> = (0..40).map(|number| format!("{number}.ts")).collect();
    let open = [vec!["0.ts".into(), "../outside.ts".into()], names.clone()].concat();
    assert_eq!(files_to_record(&input(), &open), names[..30]);
}
