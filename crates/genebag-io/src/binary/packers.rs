//! The kinds of compression beside gzip. Each reads on through streams that were joined by `cat`.

use bzip2::bufread::MultiBzDecoder;
use lzma_rust2::XzReader;
use zrip_decode::streaming::FrameDecoder;

use crate::file::packing::Packer;
use crate::file::signature::{is_bzip2, is_xz, is_zstd};

/// `xz -9` needs a quarter of this.
const XZ_KILOBYTES: u32 = 260 << 10;

pub(crate) const PACKERS: &[Packer] = &[
    Packer {
        name: "bzip2",
        recognises: is_bzip2,
        unpack: |packed| Box::new(MultiBzDecoder::new(packed)),
    },
    Packer {
        name: "xz",
        recognises: is_xz,
        unpack: |packed| Box::new(XzReader::new_mem_limit(packed, true, XZ_KILOBYTES)),
    },
    Packer {
        name: "zstd",
        recognises: is_zstd,
        unpack: |packed| Box::new(FrameDecoder::new(packed)),
    },
];
