//! Stands in for this folder in a build without the feature `binary`.

pub(crate) mod packers {
    pub(crate) const PACKERS: &[crate::file::packing::Packer] = &[];
}

pub(crate) mod readers {
    pub(crate) const READERS: &[crate::file::reader::Reader] = &[];
}
