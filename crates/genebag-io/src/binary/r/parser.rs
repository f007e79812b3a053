//! From the stream to the tree. Each item starts with a word of flags, which holds its type.

use encoding_rs::Encoding;

use super::atoms::Atoms;
use super::builder::Builder;
use super::codes::{self, Flags};
use super::stream::Stream;
use super::tree::{Fields, Id, NULL, Node, Tree, Value};
use super::{compact, header};
use crate::binary::cells::Allowance;
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::text::encoding::Decoding;

struct Parser {
    stream: Stream,
    builder: Builder,
    encoding: &'static Encoding,
}

pub(super) fn parse(bytes: Bytes, decoding: Decoding, builder: Builder) -> Result<Tree, Fault> {
    let (stream, header) = header::read(bytes)?;
    let mut parser = Parser { stream, builder, encoding: decoding.or_declared(&header.encoding) };
    let root = parser.item()?;
    parser.stream.finish()?;
    let (nodes, is_workspace) = (parser.builder.nodes, header.is_workspace);
    Ok(Tree { nodes, root, is_workspace, decoding, allowance: Allowance::default() })
}

impl Parser {
    fn item(&mut self) -> Result<Id, Fault> {
        let flags = Flags(self.stream.integer()?);
        self.item_with(flags)
    }

    fn item_with(&mut self, flags: Flags) -> Result<Id, Fault> {
        if flags.is_constant() {
            return Ok(NULL);
        }
        if flags.kind() == codes::REFERENCE {
            let number = flags.reference().map_or_else(|| self.stream.count(), Ok)?;
            return self.builder.reference(number);
        }
        let id = self.builder.new_node()?;
        self.builder.references.extend(flags.can_be_referred_to().then_some(id));
        self.builder.descend()?;
        let (value, attributes) = self.value_and_attributes(flags, id)?;
        self.builder.ascend();
        self.builder.nodes[id] = Node { value, attributes, end: self.builder.nodes.len() };
        Ok(id)
    }

    fn value_and_attributes(&mut self, flags: Flags, id: Id) -> Result<(Value, Fields), Fault> {
        let value = match flags.kind() {
            _ if flags.is_pair() => return self.pairs(flags),
            codes::ENV => return Ok((self.environment()?, self.fields()?)),
            codes::ALTREP => {
                let (class, state) = (self.item()?, self.item()?);
                return Ok((compact::value(class, state, &mut self.builder), self.fields()?));
            }
            codes::LIST | codes::EXPRESSIONS => self.list()?,
            codes::S4 => Value::Other("S4"),
            codes::WEAK => Value::Other("weakref"),
            codes::POINTER => {
                let (_protected, _tag) = (self.item()?, self.item()?);
                Value::Other("externalptr")
            }
            codes::BYTECODE => {
                let _repeated_calls = self.stream.integer()?;
                self.skip_bytecode().map(|()| Value::Other("bytecode"))?
            }
            _ => {
                let Self { stream, builder, encoding } = self;
                Atoms { stream, builder, encoding }.read(flags, id)?
            }
        };
        Ok((value, if flags.has_attributes() { self.fields()? } else { Fields::new() }))
    }

    fn fields(&mut self) -> Result<Fields, Fault> {
        self.item().map(|id| self.builder.take_fields(id))
    }

    fn list(&mut self) -> Result<Value, Fault> {
        let mut items = Vec::new();
        for _ in 0..self.stream.length()? {
            self.builder.charge_growing(size_of::<Id>())?;
            items.push(self.item()?);
        }
        Ok(Value::List(items))
    }

    /// Each pair holds the next, so a long list is read in a loop and adds no depth.
    fn pairs(&mut self, mut flags: Flags) -> Result<(Value, Fields), Fault> {
        let (kind, mut pairs, mut attributes) = (flags.kind(), Fields::new(), Fields::new());
        while flags.is_pair() {
            if flags.has_attributes() {
                attributes.extend(self.fields()?);
            }
            self.builder.charge_growing(size_of::<(Id, Id)>())?;
            pairs.push((if flags.has_tag() { self.item()? } else { NULL }, self.item()?));
            flags = Flags(self.stream.integer()?);
        }
        self.item_with(flags)?;
        let value = match kind {
            codes::PAIRLIST => Value::Fields(pairs),
            codes::CLOSURE => Value::Other("function"),
            _ => Value::Other("call"),
        };
        Ok((value, attributes))
    }

    /// Its objects are in one pairlist, or in a hash table of pairlists.
    fn environment(&mut self) -> Result<Value, Fault> {
        let (_is_locked, _parent) = (self.stream.integer()?, self.item()?);
        let (mut objects, table) = (self.fields()?, self.item()?);
        if let Value::List(buckets) = self.builder.take_value(table) {
            objects.extend(buckets.into_iter().flat_map(|id| self.builder.take_fields(id)));
        }
        Ok(Value::Fields(objects))
    }

    /// A compiled function, such as each DESeqDataSet has: its code, and then its constants.
    fn skip_bytecode(&mut self) -> Result<(), Fault> {
        self.builder.descend()?;
        self.item()?;
        for _ in 0..self.stream.count()? {
            match self.stream.integer()? {
                codes::BYTECODE => self.skip_bytecode()?,
                kind => self.skip_constant(kind)?,
            }
        }
        self.builder.ascend();
        Ok(())
    }

    /// Calls have a form of their own here, in which one that recurs is written once.
    fn skip_constant(&mut self, mut kind: i32) -> Result<(), Fault> {
        self.builder.descend()?;
        loop {
            if kind == codes::CALL_TO_REPEAT {
                let _number = self.stream.integer()?;
                kind = self.stream.integer()?;
            }
            match kind {
                codes::CALL_WITH_ATTRIBUTES | codes::PAIRLIST_WITH_ATTRIBUTES => _ = self.item()?,
                codes::CALL | codes::PAIRLIST => {}
                _ => break,
            }
            let (_tag, first) = (self.item()?, self.stream.integer()?);
            self.skip_constant(first)?;
            kind = self.stream.integer()?;
        }
        self.builder.ascend();
        match kind {
            codes::REPEATED_CALL => self.stream.integer().map(drop),
            _ => self.item().map(drop),
        }
    }
}
