//! One request to an address that speaks OpenAI's Chat Completions API.

use serde_json::json;

use super::{client, is_loopback, json_of, url, within};
use crate::Result;

const TIMEOUT_SECONDS: f64 = 60.0;

pub fn refine(address: &str, model: &str, key: Option<&str>, payload: &str) -> Result<String> {
    let url = url(address, "chat/completions")?;
    if url.scheme() != "https" && !is_loopback(&url) {
        return Err("nothing was sent, because an address on another machine must begin with https://".into());
    }
    let place = url.origin().ascii_serialization();
    let reply = within(TIMEOUT_SECONDS, async {
        let body = json!({ "model": model, "messages": [{ "role": "user", "content": payload }], "max_tokens": 400 });
        let request = client(&url)?.post(url).json(&body);
        let request = key.into_iter().fold(request, reqwest::RequestBuilder::bearer_auth);
        let response = request.send().await.map_err(|_| format!("nothing answers at {place}"))?;
        if !response.status().is_success() {
            return Err(format!("{place} answered with HTTP {}", response.status().as_u16()));
        }
        json_of(response).await
    })?;
    let text = reply["choices"][0]["message"]["content"].as_str().filter(|text| !text.trim().is_empty());
    text.map(String::from).ok_or("the model replied with no text".into())
}
