use super::{Templates, Values, literal};
use crate::file::{Document, fenced};
use crate::graph::Problem;

/// The body begins in line 3.
fn fill(language: &str, body: &str, value: &str) -> Result<String, Vec<Problem>> {
    let document = Document::read(&format!("## a\n{}", fenced(language, body))).unwrap();
    let templates = Templates::new(Values::from([("SET".into(), "from outside".into())]));
    Ok(templates.fill(&document, &Values::from([("v".into(), value.into())]))?.steps.remove(0).body)
}

#[test]
fn a_command_gets_quoted_values_and_a_prompt_plain_ones() {
    for (language, body, filled) in [
        ("prompt", "Say {{ v }} {{ v | unquoted }}{# aside #}", "Say it's it's"),
        ("sh", "echo {{ v }} '{{ v }}' \"{{ v }}\"", r#"echo 'it'\''s' 'it'\''s' ""'it'\''s'"""#),
        ("sh", "{{ 'a | b' | unquoted }} {{ other | default(1) }}", "a | b '1'"),
        ("sh", "{{ env_var('SET', 'no') }} {{ env_var('UNSET', 'a b') }}", "'from outside' 'a b'"),
        ("sh", "echo ${#x} {% raw %}'{{.Id}}'{% endraw %}", "echo ${#x} '{{.Id}}'"),
        ("sh", "{% set x %}{{ 'a' | unquoted }} {{ v }}{% endset %}{{ x }}", r"'a it'\''s'"),
        ("sh", "echo {{ '' }} {{ v | safe }}", r"echo '' 'it'\''s'"),
        ("sh", &literal("echo {{ v }} {% x"), "echo {{ v }} {% x"),
    ] {
        assert_eq!(fill(language, body, "it's").as_deref(), Ok(filled));
    }
}

#[test]
fn what_blocks_a_run_is_reported_at_its_line() {
    for (body, line, words) in [
        ("true\necho {{ missing }}", 4, "The variable `missing` has no value."),
        ("echo {{ missing | unquoted }}", 3, "`missing` has no value"),
        ("echo {{ env_var('UNSET') }}", 3, "The environment has no `UNSET`"),
        ("true\ndocker ps --format '{{.Id}}'", 4, "`{% raw %}`"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", 3, "too long"),
        ("cat <<END\n{{ v }}\nEND", 4, "in a heredoc"),
        ("cat <<-'END' | cat\n\tEN\n{{ v }}\n\tEND", 5, "in a heredoc"),
        ("true # {{ v }}", 3, "in a comment"),
        ("echo \"`echo {{ v }}`\"", 3, "between backticks"),
        ("echo ${x:-{{ v }}}", 3, "inside `${...}`"),
        ("echo $(( (1) + {{ v }} ))", 3, "in arithmetic"),
        ("(( x = {{ v }} ))", 3, "in arithmetic"),
        ("a[{{ v }}]=1", 3, "square brackets"),
        ("echo \\{{ v }}", 3, "after a backslash"),
        ("echo ${{ v }}", 3, "directly after `$`"),
        ("echo $'{{ v }}'", 3, "inside `$'...'`"),
        ("echo >&{{ v }}", 3, "after `>&`"),
        ("echo \"$(case a in a) echo {{ v }};; esac)\"", 3, "after a `case`"),
    ] {
        let problems = fill("sh", body, "x").expect_err(body);
        assert!(
            problems.len() == 1 && problems[0].line == line && problems[0].message.contains(words),
            "{body}: {problems:?}"
        );
    }
}
