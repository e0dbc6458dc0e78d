use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::config::{ConfigMistake, FILE_NAME};
use crate::snapshot::{ConfigFiles, FileId};

pub static CHECK: Check = Check {
    code: "config-mistake",
    severity: Severity::Error,
    summary: "`.bloodstream.jsonc` has a mistake, or is misnamed.",
    explanation: "Bloodstream ignores the entry that is wrong and applies the rest of the file. If the file cannot \
        be parsed, or has another name such as `.bloodstream.json`, none of it applies. This is an error \
        so that a typo cannot switch off a budget without anyone noticing.",
    yields_to: &[],
    bad: &[(".bloodstream.jsonc", "{ \"agents\": [\"claude-code\"] }\n")],
    good: &[(".bloodstream.jsonc", "{ \"agents\": [\"claude\"] }\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (config, files) in context.snapshot.configs.iter().zip(&context.snapshot.config_files) {
        if let Some(id) = files.file {
            drafts.extend(config.mistakes.iter().map(|mistake| wrong_entry(id, mistake)));
        }
        drafts.extend(files.misnamed.iter().map(|&id| wrong_name(id, files)));
    }
    drafts
}

fn wrong_entry(id: FileId, mistake: &ConfigMistake) -> Draft {
    Draft::new(id.at(mistake.offset), format!("{}.", mistake.message), &mistake.remedy)
        .about(&mistake.subject)
}

fn wrong_name(id: FileId, files: &ConfigFiles) -> Draft {
    let message =
        format!("Bloodstream ignores these settings, because it reads only a file named `{FILE_NAME}`.");
    if files.file.is_some() {
        let remedy = format!("Move what you still want into `{FILE_NAME}`, and delete this file.");
        return Draft::new(id.at(0), message, remedy).at_most(Severity::Warning);
    }
    Draft::new(id.at(0), message, format!("Rename the file to `{FILE_NAME}`, and make sure that it is JSON."))
}
