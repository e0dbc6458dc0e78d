//! What the user is told about the agents that can run steps.

shared! {
    #[derive(Default)]
    pub struct FoundAgent {
        pub id: String,
        pub name: String,
        pub readiness: Readiness,
        /// A sentence: how it is signed in, or what keeps it from running.
        pub status: String,
        pub models: Vec<MenuOption>,
        pub efforts: Vec<MenuOption>,
    }

    #[derive(Copy, Default)]
    pub enum Readiness {
        Ready,
        NeedsAdapter,
        /// It is signed out, refused or broken.
        Unusable,
        #[default]
        NotInstalled,
    }

    pub struct MenuOption {
        pub value: String,
        pub name: String,
    }
}
