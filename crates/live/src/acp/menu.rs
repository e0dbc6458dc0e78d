//! The models and efforts that an agent offers.

use bloodstream_graph::agents::MenuOption;
use serde_json::Value;

#[derive(Default)]
pub struct Menu {
    /// None for the older list of models, which is set by a request of its own.
    pub id: Option<String>,
    pub current: Option<String>,
    pub options: Vec<MenuOption>,
}

impl Menu {
    pub fn of_category(answer: &Value, category: &str) -> Option<Self> {
        let menu = answer["configOptions"].as_array()?.iter().find(|menu| menu["category"] == category)?;
        let entries = menu["options"].as_array()?.iter();
        let ungrouped =
            entries.flat_map(|it| it["options"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        Some(Self {
            id: text(&menu["id"]),
            current: text(&menu["currentValue"]),
            options: ungrouped.filter_map(|entry| option(entry, "value")).collect(),
        })
    }

    pub fn of_older_models(answer: &Value) -> Option<Self> {
        let models = answer["models"]["availableModels"].as_array()?;
        Some(Self {
            id: None,
            current: text(&answer["models"]["currentModelId"]),
            options: models.iter().filter_map(|entry| option(entry, "modelId")).collect(),
        })
    }
}

fn option(entry: &Value, key: &str) -> Option<MenuOption> {
    Some(MenuOption { value: text(&entry[key])?, name: text(&entry["name"]).unwrap_or_default() })
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(Into::into)
}
