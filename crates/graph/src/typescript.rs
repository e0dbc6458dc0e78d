// Keeps a file of the extension's types in step with a protocol. `crates/assist` includes this file.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() && self.0.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    pub fn assert_current(&self, source: &str, file: &str) {
        let types =
            self.0.values().map(|declaration| format!("\nexport {}\n", declaration.replace(" \n", "\n")));
        let text = format!("// Generated from {source} by `UPDATE_EXPECT=1 cargo test`.\n");
        let path = format!("{}/../../extension/live/src/{file}", env!("CARGO_MANIFEST_DIR"));
        expect_test::expect_file![path].assert_eq(&(text + &types.collect::<String>()));
    }
}
