//! The text that the user types into a task note.

shell_types! {
    /// Each field is one line, and may be empty.
    #[derive(Default)]
    pub struct NoteFields {
        pub name: String,
        pub objective: String,
        pub next_step: String,
        pub blockers: String,
        pub assumptions: String,
        pub done: String,
        pub notes: String,
    }
}

impl NoteFields {
    pub(super) fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self {
            name: change(&self.name),
            objective: change(&self.objective),
            next_step: change(&self.next_step),
            blockers: change(&self.blockers),
            assumptions: change(&self.assumptions),
            done: change(&self.done),
            notes: change(&self.notes),
        }
    }

    /// The plain fields, and each item of the lists. Redaction never joins two of these.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &str> {
        let plain = [&self.name, &self.objective, &self.next_step, &self.notes].map(String::as_str);
        let lists = [&self.blockers, &self.assumptions, &self.done];
        plain.into_iter().chain(lists.into_iter().flat_map(|list| split_list(list)))
    }

    pub(super) fn map_pieces(&self, change: impl Fn(&str) -> String) -> Self {
        let change_items = |list| split_list(list).map(&change).collect::<Vec<_>>().join(";");
        Self {
            blockers: change_items(&self.blockers),
            assumptions: change_items(&self.assumptions),
            done: change_items(&self.done),
            ..self.map(&change)
        }
    }
}

/// The items of a field that holds a list: the parts between semicolons outside code spans.
pub fn items(field: &str) -> impl Iterator<Item = &str> {
    split_list(field).map(str::trim).filter(|item| !item.is_empty())
}

fn split_list(field: &str) -> impl Iterator<Item = &str> {
    let mut in_code = false;
    let separates = move |character| {
        if character == '`' {
            in_code = !in_code;
        }
        character == ';' && !in_code
    };
    field.split(separates)
}
