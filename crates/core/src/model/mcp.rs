//! Reads MCP files in each reader's own shape. Values go no further than checks and fixes.

use bloodstream_report::words;

use crate::base::limits;
use crate::base::parse::data::{Member, Node, Syntax, SyntaxError};
use crate::snapshot::{File, FileId, Snapshot};
use crate::spec::Dialect;

pub const URL_KEYS: &[&str] = &["url", "httpUrl", "serverUrl"];

/// Every vendor's name for the table of servers.
pub const SERVER_KEYS: &[&str] =
    &["mcpServers", "servers", "mcp_servers", "mcp-servers", "mcpservers", "context_servers"];

pub struct McpConfig<'a> {
    pub syntax: Syntax,
    /// None where the servers stand at the top level.
    pub table: Option<&'a Member>,
    /// In the file's order, with any duplicates. None after a fault: never "no servers".
    pub servers: Option<Vec<Server<'a>>>,
    pub fault: Option<McpFault>,
}

pub struct Server<'a> {
    /// Cut to the limit on names.
    pub key: String,
    pub offset: usize,
    pub node: &'a Node,
}

pub enum McpFault {
    Syntax(SyntaxError),
    Shape { offset: usize, why: String },
}

pub fn dialect_of(file: &File) -> Option<&'static Dialect> {
    file.origins.iter().find_map(|origin| origin.reader()?.location.dialect())
}

pub fn is_enabled(server: &Node) -> bool {
    server.get("enabled").and_then(Node::flag) != Some(false)
        && server.get("disabled").and_then(Node::flag) != Some(true)
}

/// None for a file that was not read, and for settings that say nothing of servers.
pub fn read(snapshot: &Snapshot, id: FileId) -> Option<McpConfig<'_>> {
    let file = &snapshot[id];
    let dialect =
        dialect_of(file).or((file.kind == Some(crate::spec::Kind::Mcp)).then_some(&Dialect::COMMON))?;
    let syntax = Syntax::of_name(file.path.name());
    let root = match file.document.as_deref()?.data(syntax) {
        Ok(data) => &data.root,
        Err(_) if dialect.among_settings => return None,
        Err(error) => {
            return Some(McpConfig {
                syntax,
                table: None,
                servers: None,
                fault: Some(McpFault::Syntax(*error)),
            });
        }
    };
    let (table, servers) = if dialect.among_settings {
        let scopes = std::iter::once(root).chain(project_scopes(snapshot, root, dialect));
        let tables: Vec<&Member> = scopes.filter_map(|scope| scope.member(dialect.key)).collect();
        let lists: Result<Vec<_>, _> = tables.iter().map(|table| servers(table, syntax)).collect();
        (Some(*tables.first()?), lists.map(|lists| lists.into_iter().flatten().collect()))
    } else {
        match find_table(root, dialect) {
            Ok(Some(table)) => (Some(table), servers(table, syntax)),
            Ok(None) => (None, each_server(root)),
            Err(fault) => (None, Err(fault)),
        }
    };
    Some(match servers {
        Ok(servers) => McpConfig { syntax, table, servers: Some(servers), fault: None },
        Err(fault) => McpConfig { syntax, table, servers: None, fault: Some(fault) },
    })
}

/// The settings kept for the open workspace folders. Other projects' are none of our business.
fn project_scopes<'a>(
    snapshot: &'a Snapshot,
    root: &'a Node,
    dialect: &Dialect,
) -> impl Iterator<Item = &'a Node> + use<'a> {
    let layout = &snapshot.layout;
    let is_open = |key: &str| {
        layout.home.as_ref().and_then(|home| layout.locate(home, key)).is_some_and(|it| layout.is_root(&it))
    };
    dialect
        .projects_key
        .and_then(|key| root.get(key))
        .into_iter()
        .flat_map(Node::members)
        .filter(move |project| is_open(&project.key))
        .map(|it| &it.node)
}

fn find_table<'a>(root: &'a Node, dialect: &Dialect) -> Result<Option<&'a Member>, McpFault> {
    let mut tables = root.members().iter().filter(|member| SERVER_KEYS.contains(&member.key.as_str()));
    let launches =
        |member: &Member| ["command"].iter().chain(URL_KEYS).any(|key| member.node.get(key).is_some());
    match (tables.next(), tables.next()) {
        (Some(table), None) => Ok(Some(table)),
        (Some(first), Some(second)) => Err(McpFault::Shape {
            offset: second.key_span.start,
            why: format!("it has both `{}` and `{}`, and only one of them is allowed", first.key, second.key),
        }),
        _ if !root.members().is_empty() && root.members().iter().all(launches) => Ok(None),
        _ => Err(McpFault::Shape {
            offset: root.members().first().map_or(root.span.start, |first| first.key_span.start),
            why: format!("it has no `{}` object at its top level", dialect.key),
        }),
    }
}

fn servers(table: &Member, syntax: Syntax) -> Result<Vec<Server<'_>>, McpFault> {
    if syntax == Syntax::Yaml && table.node.is_list() {
        let named = table.node.items().iter().take(limits::MCP_SERVERS + 1).map(|node| {
            let name = node.get("name").and_then(Node::text).unwrap_or("(unnamed)");
            Server { key: words::shorten(name, limits::NAME_CHARS), offset: node.span.start, node }
        });
        return Ok(named.collect());
    }
    if !table.node.is_map() {
        return Err(McpFault::Shape {
            offset: table.key_span.start,
            why: format!("`{}` is not an object", table.key),
        });
    }
    each_server(&table.node)
}

/// One past the limit shows that the limit was reached.
fn each_server(table: &Node) -> Result<Vec<Server<'_>>, McpFault> {
    table.members().iter().take(limits::MCP_SERVERS + 1).map(server).collect()
}

fn server(member: &Member) -> Result<Server<'_>, McpFault> {
    let (key, offset) = (words::shorten(&member.key, limits::NAME_CHARS), member.key_span.start);
    if member.node.is_map() {
        Ok(Server { key, offset, node: &member.node })
    } else {
        Err(McpFault::Shape { offset, why: format!("the entry {} is not an object", words::quote(&key)) })
    }
}
