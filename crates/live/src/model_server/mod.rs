//! Talks to the model that the user chose: a local one through Ollama, or one that refines the companion's brief.

pub mod ollama;
pub mod refinement;

use std::time::Duration;

use reqwest::{Client, Response, Url};

use crate::Result;

const MOST_BYTES: usize = 1_000_000;
const TOO_LARGE: &str = "the reply is larger than 1 MB";

fn url(address: &str, path: &str) -> Result<Url> {
    let url = Url::parse(&format!("{}/{path}", address.trim().trim_end_matches('/'))).ok();
    url.filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("the address in the settings does not begin with http:// or https://".into())
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    host == "localhost"
        || host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok_and(|it| it.is_loopback())
}

/// The text goes to that address and nowhere else, so no redirect is followed.
fn client(url: &Url) -> Result<Client> {
    let builder = Client::builder().redirect(reqwest::redirect::Policy::none());
    let builder = if is_loopback(url) { builder.no_proxy() } else { builder };
    // Without TLS there is no need for the system's certificates, which a machine may lack.
    let builder = if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder };
    builder.build().map_err(|_| "the system's certificates cannot be read".into())
}

/// There is one attempt, and the time runs until the body has ended.
fn within<T>(seconds: f64, work: impl Future<Output = Result<T>>) -> Result<T> {
    let seconds = seconds.clamp(5.0, 120.0);
    let outcome =
        crate::block_on(async { tokio::time::timeout(Duration::from_secs_f64(seconds), work).await })?;
    outcome.map_err(|_| format!("the model had not finished after {seconds} seconds"))?
}

async fn next_chunk(response: &mut Response) -> Result<Option<Vec<u8>>> {
    Ok(response.chunk().await.map_err(|_| "the connection broke before the reply had ended")?.map(Into::into))
}

async fn json_of(mut response: Response) -> Result<serde_json::Value> {
    let mut body = Vec::new();
    while let Some(chunk) = next_chunk(&mut response).await? {
        body.extend(chunk);
        if body.len() > MOST_BYTES {
            return Err(TOO_LARGE.into());
        }
    }
    serde_json::from_slice(&body).map_err(|_| "the reply is not in the format that was asked for".into())
}
