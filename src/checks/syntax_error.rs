use super::*;
use crate::parse::data::Syntax;
use crate::report::{Gap, Kind, Status};

pub static CHECK: Check = Check {
    code: "syntax-error",
    severity: Severity::Error,
    summary: "An MCP or settings file that cannot be parsed.",
    explanation: "Its agents get none of its servers or settings. The servers are unknown, not zero, so the scan \
        is partial.",
    yields_to: &["text-encoding"],
    bad: &[(
        ".vscode/mcp.json",
        "{ \"servers\": { \"a\": { \"command\": \"a\" } \"b\": { \"command\": \"b\" } } }\n",
    )],
    good: &[(
        ".vscode/mcp.json",
        "{ \"servers\": { \"a\": { \"command\": \"a\" }, \"b\": { \"command\": \"b\" } } }\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let snapshot = context.snapshot;
    let drafts = snapshot.ids().filter_map(|id| {
        let file = Some(&snapshot[id]).filter(|file| file.holds_settings())?;
        let (is_mcp, is_live) = (file.kind == Some(Kind::Mcp), file.status() != Status::Inactive);
        let document =
            file.document.as_deref().filter(|document| is_mcp || (is_live && !document.is_blank()))?;
        let (syntax, affected) = (Syntax::of_name(file.path.name()), context.readers(id));
        let error = document.data(syntax).as_ref().err()?;
        // The editor makes what it can of its own settings, and marks the mistake itself.
        let is_forgiven =
            file.readers().all(|reader| !reader.location.is_own && reader.location.dialect().is_none());
        let effect = match is_mcp {
            _ if is_forgiven => "Its contents are unknown".into(),
            true => format!("{} none of its servers", affected.they("gets", "get")),
            false => format!("{} cannot use it", affected.names()),
        };
        let message = format!("This file is not valid {}: {}. {effect}.", syntax.name(), error.cause);
        let draft = Draft::new((id, error.offset), message, "Correct the syntax at this line.");
        Some(draft.affecting(affected).gap(is_live.then_some(Gap::Read)).hint_if(is_forgiven && !is_mcp))
    });
    drafts.collect()
}
