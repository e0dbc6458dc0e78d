//! The requests about the local model and the resume companion.

use bloodstream_assist::companion::payload;
use bloodstream_assist::model::Rewrite;
use bloodstream_assist::protocol::{News, Reply, Request};
use bloodstream_live::companion;
use bloodstream_live::model_server::{ollama, refinement};

use super::editor::tell;
use crate::console::Result;

pub fn answer(request: Request) -> Result<Reply> {
    Ok(match request {
        Request::Models { server } => Reply::Models { names: ollama::models(&server)? },
        Request::Converse { server, earlier: mut messages, question } => {
            tell(&News::Asked { message: question.message() });
            messages.push(question.message());
            ollama::converse(&server, &messages, &|text| tell(&News::Said { text: text.into() }))?;
            Reply::Done
        }
        Request::Propose { server, name, text, job } => Reply::Proposed {
            proposal: ollama::propose(&server, &Rewrite { name: &name, text: &text, job: &job })?,
        },
        Request::Companion { visit } => Reply::Visited { result: companion::visit(&visit)?.into() },
        Request::ExportMetrics => {
            let (json, csv) = companion::memory()?.conduct.export();
            Reply::Metrics { json, csv }
        }
        Request::ForgetCompanion => companion::forget().map(|()| Reply::Done)?,
        Request::Payload { facts } => Reply::Text { text: payload(&facts)? },
        Request::Refine { address, model, key, payload } => {
            Reply::Text { text: refinement::refine(&address, &model, key.as_deref(), &payload)? }
        }
    })
}
