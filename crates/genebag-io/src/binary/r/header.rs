//! What an R file says before its objects.

use std::io::{BufRead, Read};

use super::stream::{Stream, damaged};
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::signature::is_rdata;

pub(super) struct Header {
    /// Whether `save` wrote it, and not `saveRDS`.
    pub(super) is_workspace: bool,
    /// The name of the writer's, or empty.
    pub(super) encoding: Vec<u8>,
}

pub(super) fn read(bytes: Bytes) -> Result<(Stream, Header), Fault> {
    const LONGEST_NAME: usize = 63;
    let mut bytes = bytes.into_stream();
    let is_workspace = is_rdata(bytes.fill_buf()?);
    if is_workspace {
        bytes.read_exact(&mut [0; b"RDX3\n".len()])?;
    }
    let mut stream = Stream::new(bytes)?;
    let (version, _writer, _oldest_reader) =
        (stream.integer()?, stream.integer()?, stream.integer()?);
    let mut encoding = match version {
        2 => Vec::new(),
        3 => match stream.count()? {
            length @ ..=LONGEST_NAME => stream.text(length)?,
            _ => return Err(damaged("its header names no encoding")),
        },
        _ => {
            let problem = format!("this R file is in format {version}; save it with `version = 3`");
            return Err(Fault::new(problem));
        }
    };
    // In the C locale R passes on the bytes that it was given, so this says nothing.
    if matches!(&encoding[..], b"ANSI_X3.4-1968" | b"US-ASCII" | b"ASCII") {
        encoding.clear();
    }
    Ok((stream, Header { is_workspace, encoding }))
}
