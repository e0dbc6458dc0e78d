//! Ollama's HTTP API. The body of an error can quote the request, so it is never read.

use bloodstream_assist::model::{Message, Proposal, Rewrite, context_for};
use bloodstream_assist::protocol::Server;
use bloodstream_report::words::quote;
use reqwest::{Response, StatusCode};
use serde_json::{Value, json};

use super::{MOST_BYTES, TOO_LARGE, client, json_of, next_chunk, url, within};
use crate::Result;
use crate::settings::members;

const NOT_OLLAMA: &str = "the reply is not one of Ollama's";

/// Those that run in Ollama's cloud are left out.
pub fn models(server: &Server) -> Result<Vec<String>> {
    let tags =
        within(server.timeout_seconds, async { json_of(send(server, "api/tags", None).await?).await })?;
    let local =
        tags["models"].as_array().ok_or(NOT_OLLAMA)?.iter().filter(|model| model["remote_host"].is_null());
    Ok(local.filter_map(|model| Some(model["name"].as_str()?.into())).collect())
}

pub fn converse(server: &Server, messages: &[Message], said: &dyn Fn(&str)) -> Result<()> {
    within(server.timeout_seconds, async {
        let context = context_for(messages, "", context_length(server).await?)?;
        stream(server, json!({ "messages": messages, "options": { "num_ctx": context } }), said)
            .await
            .map(drop)
    })
}

pub fn propose(server: &Server, rewrite: &Rewrite) -> Result<Proposal> {
    let messages = rewrite.messages();
    let reply = within(server.timeout_seconds, async {
        let context = context_for(&messages, rewrite.returned(), context_length(server).await?)?;
        let options = json!({ "num_ctx": context, "temperature": 0 });
        stream(
            server,
            json!({ "messages": messages, "format": Rewrite::schema(), "options": options }),
            &|_| (),
        )
        .await
    })?;
    rewrite.proposal(&reply)
}

async fn context_length(server: &Server) -> Result<usize> {
    let shown = json_of(send(server, "api/show", Some(json!({}))).await?).await?;
    if !shown["remote_host"].is_null() {
        return Err(format!("{} runs in Ollama's cloud, so nothing was sent to it", quote(&server.model)));
    }
    let length = members(&shown["model_info"]).find(|(key, _)| key.ends_with(".context_length"));
    length.and_then(|(_, length)| length.as_u64()).map(|length| length as usize).ok_or(NOT_OLLAMA.into())
}

async fn stream(server: &Server, mut request: Value, said: &dyn Fn(&str)) -> Result<String> {
    // Otherwise Ollama would cut the text in silence.
    for switch in ["truncate", "shift", "think"] {
        request[switch] = json!(false);
    }
    let mut response = send(server, "api/chat", Some(request)).await?;
    let (mut unread, mut reply) = (Vec::new(), String::new());
    while let Some(chunk) = next_chunk(&mut response).await? {
        unread.extend(chunk);
        while let Some(end) = unread.iter().position(|byte| *byte == b'\n') {
            let line: Value =
                serde_json::from_slice(unread.drain(..=end).as_slice()).map_err(|_| NOT_OLLAMA)?;
            if !line["error"].is_null() {
                return Err("Ollama failed in the middle of its reply. Its log says why".into());
            }
            let text = line["message"]["content"].as_str().ok_or(NOT_OLLAMA)?;
            reply += text;
            if reply.len() > MOST_BYTES {
                return Err(TOO_LARGE.into());
            }
            said(text);
            match (line["done"].as_bool(), line["done_reason"].as_str()) {
                (Some(true), Some("length")) => {
                    return Err("the model ran out of room before it had finished".into());
                }
                (Some(true), _) => return Ok(reply),
                _ => {}
            }
        }
        if unread.len() > MOST_BYTES {
            return Err(TOO_LARGE.into());
        }
    }
    Err("the reply broke off before its end".into())
}

async fn send(server: &Server, path: &str, body: Option<Value>) -> Result<Response> {
    let url = url(&server.address, path)?;
    let (client, place, model) = (client(&url)?, url.origin().ascii_serialization(), quote(&server.model));
    let request = match body.clone() {
        Some(mut body) => {
            body["model"] = json!(server.model);
            client.post(url).json(&body)
        }
        None => client.get(url),
    };
    let response = request.send().await.map_err(|error| match error.is_connect() {
        true => format!("nothing answers at {place}. Start Ollama, or change its address in the settings"),
        false => "the connection broke before the reply had begun".into(),
    })?;
    match response.status() {
        StatusCode::OK => Ok(response),
        StatusCode::NOT_FOUND if body.is_some() => {
            Err(format!("Ollama has no model {model}. Fetch it with `ollama pull`, or choose another"))
        }
        StatusCode::BAD_REQUEST => {
            Err(format!("Ollama refused the request. The text may be too long for {model}"))
        }
        status => Err(format!("{place} answered with HTTP {}", status.as_u16())),
    }
}
