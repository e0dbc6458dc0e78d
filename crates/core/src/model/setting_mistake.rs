//! A setting that an agent does not take as it is written.

pub struct SettingMistake {
    pub offset: usize,
    /// It names the key, and never the value, which may be private.
    pub message: &'static str,
    pub remedy: &'static str,
    /// Tells apart the mistakes of one file. Baselines store it.
    pub subject: &'static str,
    /// It may be meant as it is.
    pub is_doubtful: bool,
}

impl SettingMistake {
    pub fn new(offset: usize, message: &'static str, remedy: &'static str) -> Self {
        Self { offset, message, remedy, subject: "", is_doubtful: false }
    }
}
