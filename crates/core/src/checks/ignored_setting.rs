use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::agents::{AGENTS, Agent};
use crate::model;

pub static CHECK: Check = Check {
    code: "ignored-setting",
    severity: Severity::Warning,
    summary: "A setting does not work as it is written.",
    explanation: "Gemini CLI no longer reads the key `contextFileName`. Claude Code compares `claudeMdExcludes` \
        with absolute paths, so a relative pattern matches nothing. Codex needs a number for \
        `project_doc_max_bytes` and a list for `project_doc_fallback_filenames`. opencode loads nothing \
        for an entry of `instructions` that names a missing file.",
    yields_to: &[],
    bad: &[(".claude/settings.json", "{ \"claudeMdExcludes\": [\"legacy/CLAUDE.md\"] }\n")],
    good: &[(".claude/settings.json", "{ \"claudeMdExcludes\": [\"**/legacy/CLAUDE.md\"] }\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for &&Agent { spec: agent, validate_settings, .. } in AGENTS {
        let Some(validate) = validate_settings else { continue };
        for settings in model::settings_of(context.snapshot, agent) {
            for mistake in validate(context.snapshot, &settings) {
                let draft = Draft::new(settings.id.at(mistake.offset), mistake.message, mistake.remedy)
                    .about(mistake.subject)
                    .affecting(context.affected(settings.id, [agent]))
                    .hint_if(mistake.is_doubtful);
                drafts.push(draft);
            }
        }
    }
    drafts
}
