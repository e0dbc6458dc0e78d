//! The messages about the local model and the companion between the editor's extension and `bloodstream-live serve`.
//! The extension's types are generated from these.

use crate::companion::{Facts, Visit, VisitResult};
use crate::model::{Job, Message, Proposal, Question};

shared! {
    #[serde(tag = "ask")]
    pub enum Request {
        Models { server: Server },
        Converse { server: Server, earlier: Vec<Message>, question: Question },
        /// `name` is the file's name, without its folder.
        Propose { server: Server, name: String, text: String, job: Job },

        Companion { visit: Box<Visit> },
        ExportMetrics,
        ForgetCompanion,
        /// The exact text that a refinement would send.
        Payload { facts: Box<Facts> },
        Refine { address: String, model: String, key: Option<String>, payload: String },
    }

    pub struct Server {
        pub address: String,
        pub model: String,
        pub timeout_seconds: f64,
    }

    /// Any number of these come before the reply.
    #[serde(tag = "kind")]
    pub enum News {
        /// The question as the model gets it.
        Asked { message: Message },
        Said { text: String },
    }

    #[serde(tag = "kind")]
    pub enum Reply {
        Done,
        Models { names: Vec<String> },
        Proposed { proposal: Proposal },
        Visited { result: Box<VisitResult> },
        Metrics { json: String, csv: String },
        Text { text: String },
    }
}

#[test]
fn the_types_of_the_extension_are_current() {
    use ts_rs::TypeVisitor;

    let mut all = crate::typescript::Declarations::default();
    all.visit::<Request>();
    all.visit::<News>();
    all.visit::<Reply>();
    all.assert_current(file!(), "assist-protocol.ts");
}
