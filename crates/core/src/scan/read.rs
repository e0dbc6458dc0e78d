//! Reads the files that were admitted: stat first, so that nothing huge or endless is opened.

use std::collections::VecDeque;
use std::mem;

use super::Scanner;
use super::fetch::IN_FLIGHT;
use crate::base::host::{EntryKind, Operation, Reply};
use crate::base::limits;
use crate::base::parse::Document;
use crate::snapshot::{CoverageGap, GapImpact, Limit};

const BYTES_IN_FLIGHT: u64 = 16 << 20;

/// A file that is worth opening.
#[derive(Clone, Copy)]
struct Readable {
    /// Its place among the snapshot's files.
    index: usize,
    /// As the host reported it before the read.
    size: u64,
}

struct PendingRead {
    request: u32,
    file: Readable,
}

impl Scanner {
    pub(super) async fn read_new_files(&mut self) {
        let mut unsent = self.stat_new_files().await.into_iter();
        let mut waiting = VecDeque::new();
        let mut bytes_waiting = 0;
        loop {
            while bytes_waiting < BYTES_IN_FLIGHT
                && waiting.len() < IN_FLIGHT
                && let Some(file) = unsent.next()
            {
                if self.bytes_read + bytes_waiting + file.size > limits::TOTAL_BYTES {
                    self.record_limit(Limit::TotalBytes, None);
                    continue;
                }
                bytes_waiting += file.size;
                let request = self.send(Operation::Read, &self.snapshot.files[file.index].path);
                waiting.push_back(PendingRead { request, file });
            }
            let Some(PendingRead { request, file }) = waiting.pop_front() else { return };
            bytes_waiting -= file.size;
            let reply = self.mailbox.receive(request).await;
            self.take_bytes(file, reply);
        }
    }

    /// Files whose text is already known get it here, and the host is not asked about them.
    async fn stat_new_files(&mut self) -> Vec<Readable> {
        let first = mem::replace(&mut self.files_tried, self.snapshot.files.len());
        let mut unread = Vec::new();
        let mut requests = Vec::new();
        for (index, file) in self.snapshot.files.iter_mut().enumerate().skip(first) {
            file.document = self.known_documents.remove(&file.path);
            self.bytes_read += file.bytes_read() as u64;
            if file.document.is_none() {
                unread.push(index);
                requests.push((Operation::Stat, file.path.clone()));
            }
        }
        let replies = self.ask(&requests).await;
        let mut readable = Vec::new();
        for ((index, reply), (_, path)) in unread.into_iter().zip(replies).zip(&requests) {
            let cause = match reply {
                Reply::Stat { kind: EntryKind::File, size } if size <= limits::FILE_BYTES => {
                    readable.push(Readable { index, size });
                    continue;
                }
                Reply::Stat { kind: EntryKind::File, .. } => CoverageGap::Limit(Limit::FileBytes),
                Reply::Stat { .. } => CoverageGap::NotAFile,
                other => CoverageGap::UnreadableFile(other.failure()),
            };
            self.snapshot.record_gap(Some(path), cause, GapImpact::Context);
        }
        readable
    }

    fn take_bytes(&mut self, file: Readable, reply: Reply) {
        let Readable { index, size: expected } = file;
        let path = self.snapshot.files[index].path.clone();
        let Reply::Bytes(bytes) = reply else {
            let gap = CoverageGap::UnreadableFile(reply.failure());
            return self.snapshot.record_gap(Some(&path), gap, GapImpact::Context);
        };
        let size = bytes.len() as u64;
        if size > limits::FILE_BYTES {
            return self.record_limit(Limit::FileBytes, Some(&path));
        }
        if self.bytes_read + size > limits::TOTAL_BYTES {
            return self.record_limit(Limit::TotalBytes, None);
        }
        // Some virtual file systems give every file the size zero.
        if size > expected && expected > 0 {
            self.snapshot.record_gap(Some(&path), CoverageGap::Grew, GapImpact::Context);
        }
        self.bytes_read += size;
        self.snapshot.files[index].document = Some(Document::new(bytes).into());
    }
}
