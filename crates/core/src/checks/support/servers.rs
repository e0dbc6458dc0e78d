//! The MCP files that checks may speak of, parsed.

use super::{Affected, Context};
use crate::base::limits;
use crate::base::parse::Document;
use crate::model::mcp::{self, McpConfig, Server};
use crate::snapshot::{File, FileId};
use crate::spec::Dialect;

pub struct McpSource<'a> {
    pub id: FileId,
    pub file: &'a File,
    pub document: &'a Document,
    pub config: McpConfig<'a>,
}

impl<'a> McpSource<'a> {
    pub fn servers(&self) -> impl Iterator<Item = &Server<'a>> {
        self.config.servers.iter().flatten()
    }
}

impl<'a> Context<'a> {
    pub fn mcp_sources(&self) -> impl Iterator<Item = McpSource<'a>> + use<'a> {
        let snapshot = self.snapshot;
        let public = snapshot.live().filter(|(_, file, _)| file.holds_settings() && !file.is_private_state());
        let sources = public.filter_map(|(id, file, document)| {
            Some(McpSource { id, file, document, config: mcp::read(snapshot, id)? })
        });
        // By then the report's own limit has long been reached, and says so.
        sources.scan(0, |servers, source| {
            *servers += source.servers().count();
            (*servers <= 20 * limits::MCP_SERVERS).then_some(source)
        })
    }

    /// The file's readers whose dialect passes the test.
    pub fn mcp_readers(&self, source: &McpSource, test: impl Fn(&Dialect) -> bool) -> Affected {
        let readers = source.file.readers().filter(|reader| reader.location.dialect().is_some_and(&test));
        self.affected(source.id, readers.map(|reader| reader.agent))
    }
}
