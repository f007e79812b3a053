//! What takes much memory, and how to do with less.

use genebag_core::Purpose;

pub(super) const GRAM: Purpose = Purpose {
    what: "the SVM's Gram matrix, which grows with the square of the training samples",
    remedy: "use fewer samples, or --method dlda, which needs no such matrix",
};

pub(super) const ELIMINATION: Purpose = Purpose {
    what: "the Gram matrix of --filter rfe, which grows with the square of the training samples",
    remedy: "use fewer samples, or another --filter",
};

pub(super) const DECOMPOSITION: Purpose = Purpose {
    what: "decomposing the matrix of samples by genes",
    remedy: "give --genes a smaller count, or use --method dlda",
};

pub(super) const PREP: Purpose = Purpose {
    what: "the prep steps",
    remedy: "use fewer samples or genes, or a --prep without quantile, rank and floor",
};

pub(super) const ADJUSTED: Purpose = Purpose {
    what: "the copy of the values that --adjust-batch standardises",
    remedy: "use fewer samples or genes",
};

pub(super) const BATCHES: Purpose = Purpose {
    what: "keeping and saving a mean and a deviation for each batch and gene",
    remedy: "use fewer genes, or a --batch column with fewer batches",
};

pub(super) const MEMBERS: Purpose = Purpose {
    what: "the weights and scores of the bagged members",
    remedy: "lower --bags, or give --genes a smaller count",
};

pub(super) const CLASSES: Purpose =
    Purpose { what: "the tables of each class", remedy: "use fewer classes" };

pub(super) const WEIGHTS: Purpose = Purpose {
    what: "keeping and saving a weight for each bag and gene",
    remedy: "lower --bags, or give --genes a smaller count (`tuned` may choose all genes)",
};

pub(super) const COEFFICIENTS: Purpose = Purpose {
    what: "keeping and saving a weight for each bag and training sample",
    remedy: "lower --bags, or use the linear kernel",
};

pub(super) const VECTORS: Purpose = Purpose {
    what: "keeping and saving the model's support vectors or loadings",
    remedy: "give --genes a smaller count (`tuned` may choose all genes)",
};

pub(super) const NEW_SAMPLES: Purpose = Purpose {
    what: "the values and scores of all samples at once",
    remedy: "predict a part of the samples at a time, for example with --where",
};

pub(super) const MODEL_FILE: Purpose =
    Purpose { what: "its numbers", remedy: "fit it again with fewer --bags or --genes" };
