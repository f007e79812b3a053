//! The pages of one column in one group of rows.
//!
//! They are unpacked here, because the crate parquet would need a C compiler for zstd, and would
//! take as much memory as a damaged page asks for.

use std::io::{self, Read};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::CompressionCodec as Codec;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::file::{ParquetFile, damaged};
use crate::error::Fault;

pub(super) struct Pages {
    packed: SerializedPageReader<Bytes>,
    codec: Codec,
    /// What all the pages unpack to, by the footer.
    most_bytes: usize,
    rows: usize,
}

impl Pages {
    pub(super) fn open(
        file: &ParquetFile,
        chunk: &ColumnChunkMetaData,
        rows: usize,
    ) -> Result<Self, Fault> {
        let codec = chunk.compression_codec();
        if matches!(codec, Codec::LZO | Codec::LZ4) {
            return Err(Fault::new(format!(
                "this Parquet file is packed with Hadoop's {codec}, which is not read; write it \
                 with snappy or zstd"
            )));
        }
        let ((start, length), most_bytes) = (chunk.byte_range(), chunk.uncompressed_size());
        let most_bytes = u64::try_from(most_bytes).map_err(damaged)?;
        let threads = rayon::current_num_threads() as u64;
        file.memory.check(most_bytes.saturating_mul(2 * threads))?;
        // As if the file began with these pages, and held them unpacked.
        let alone = chunk.clone().into_builder().set_compression_codec(Codec::UNCOMPRESSED);
        let alone = alone.set_dictionary_page_offset(None).set_data_page_offset(0).build();
        let bytes = Arc::new(file.bytes_at(start, length)?);
        let packed = alone.and_then(|alone| SerializedPageReader::new(bytes, &alone, rows, None));
        Ok(Self { packed: packed.map_err(damaged)?, codec, most_bytes: most_bytes as usize, rows })
    }

    /// The first `plain` bytes are never packed.
    fn unpack(&self, page: &mut Bytes, plain: usize) -> io::Result<()> {
        let (levels, packed) = page.split_at_checked(plain).ok_or(io::ErrorKind::InvalidData)?;
        if self.codec == Codec::UNCOMPRESSED || packed.is_empty() {
            return Ok(());
        }
        let mut out = levels.to_vec();
        let mut from = |stream: &mut dyn Read| {
            out.reserve(self.most_bytes.min(1 << 20));
            stream.take(self.most_bytes as u64).read_to_end(&mut out)
        };
        let length = match self.codec {
            Codec::ZSTD => {
                let page = zrip_decode::decompress_with_limit(packed, self.most_bytes);
                out.append(&mut page.map_err(io::Error::other)?);
                out.len() - plain
            }
            Codec::GZIP => from(&mut flate2::bufread::MultiGzDecoder::new(packed))?,
            Codec::BROTLI => from(&mut brotli_decompressor::Decompressor::new(packed, 1 << 16))?,
            Codec::SNAPPY => {
                out.resize(plain + snap::raw::decompress_len(packed)?.min(self.most_bytes), 0);
                snap::raw::Decoder::new().decompress(packed, &mut out[plain..])?
            }
            // LZ4 does not state its length, and swells at most 255 times.
            _ => {
                out.resize(plain + (255 * packed.len()).min(self.most_bytes), 0);
                lz4_flex::decompress_into(packed, &mut out[plain..])
                    .map_err(|cause| io::Error::other(cause.to_string()))?
            }
        };
        out.truncate(plain + length);
        *page = out.into();
        Ok(())
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        let most_values = match &mut page {
            Page::DictionaryPage { buf, .. } => self.unpack(buf, 0).map(|()| buf.len())?,
            Page::DataPage { buf, .. } => self.unpack(buf, 0).map(|()| self.rows)?,
            Page::DataPageV2 { is_compressed: false, .. } => self.rows,
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                let levels = *def_levels_byte_len as usize + *rep_levels_byte_len as usize;
                self.unpack(buf, levels).map(|()| self.rows)?
            }
        };
        if page.num_values() as usize > most_values {
            return Err(ParquetError::General("a page has too many values".into()));
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
