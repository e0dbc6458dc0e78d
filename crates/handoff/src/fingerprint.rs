//! Short hashes that stand in for text which a note must not hold.

use std::hash::Hasher;

use fnv::FnvHasher;

/// The 64-bit FNV-1a hash of the text's bytes. Notes store it, so it must never change.
pub fn fingerprint(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::fingerprint;

    #[test]
    fn fingerprints_are_the_ones_that_stored_notes_hold() {
        assert_eq!(fingerprint(""), "cbf29ce484222325");
        assert_eq!(fingerprint("foobar"), "85944171f73967e8");
    }
}
