//! Generated files stay current. `UPDATE_EXPECT=1 cargo test --test core docs` writes them again.

use bloodstream_core::{agent_reference, check_reference};
use expect_test::expect_file;

use crate::config_schema;

const MARKER: &str = "<!-- The rest of this page is generated. -->\n\n";

fn page_with(page: &str, generated: String) -> String {
    format!("{}{MARKER}{generated}", page.split_once(MARKER).unwrap().0)
}

#[test]
fn the_reference_of_checks() {
    let page = expect_file!["../../docs/check-reference.md"];
    page.assert_eq(&page_with(&page.data(), check_reference()));
}

#[test]
fn the_reference_of_agents() {
    let page = expect_file!["../../docs/agents.md"];
    page.assert_eq(&page_with(&page.data(), agent_reference()));
}

#[test]
fn the_configuration_schema() {
    expect_file!["../../schemas/config.schema.json"].assert_eq(&format!("{:#}\n", config_schema::schema()));
}
