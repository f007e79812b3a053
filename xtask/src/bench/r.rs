//! R and the peers that are R packages, installed from conda-forge on first use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use super::programs::{self, output};

/// Each package at its exact version, as micromamba names it.
pub(super) const PACKAGES: [&str; 5] =
    ["r-base==4.5.3", "r-glmnet==5.0", "r-jsonlite==2.0.0", "r-pamr==1.57", "r-ranger==0.18.0"];

pub(super) struct R {
    rscript: PathBuf,
}

impl R {
    /// Installs the packages, unless these versions are there already.
    pub(super) fn prepare() -> anyhow::Result<Self> {
        let environment = programs::folder().join("r");
        // Written last, so that an interrupted installation is begun again.
        let record = environment.join("installed.txt");
        let wanted = PACKAGES.join("\n");
        if !fs::read_to_string(&record).is_ok_and(|installed| installed == wanted) {
            install(&environment)?;
            fs::write(&record, wanted).with_context(|| record.display().to_string())?;
        }
        Ok(Self { rscript: environment.join("bin/Rscript") })
    }

    /// The versions, such as "R 4.5.3, glmnet 5.0".
    pub(super) fn describe() -> String {
        let names = PACKAGES.map(|package| package.trim_start_matches("r-").replace("==", " "));
        names.join(", ").replacen("base", "R", 1)
    }

    /// A command that runs a script of xtask/peers with every library on one thread.
    pub(super) fn script(&self, name: &str) -> Command {
        let mut command = Command::new(&self.rscript);
        command.arg("--vanilla").arg(Path::new("xtask/peers").join(name));
        for variable in ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "R_RANGER_NUM_THREADS"] {
            command.env(variable, "1");
        }
        // R looks in the user's own libraries first, where another version may be.
        for variable in ["R_LIBS", "R_LIBS_USER", "R_LIBS_SITE"] {
            command.env(variable, "NULL");
        }
        command.env_remove("R_HOME");
        command
    }
}

fn install(environment: &Path) -> anyhow::Result<()> {
    ensure!(
        Command::new("micromamba").arg("--version").output().is_ok(),
        "the peers in R are installed with micromamba, which is not on the PATH. It is a single \
         program: `brew install micromamba`, or see \
         https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    );
    eprintln!("Installing {} in {}", R::describe(), environment.display());
    if environment.exists() {
        fs::remove_dir_all(environment).with_context(|| environment.display().to_string())?;
    }
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "--yes", "--quiet", "--prefix"]).arg(environment);
    output(micromamba.args(["--override-channels", "--channel", "conda-forge"]).args(PACKAGES))?;
    Ok(())
}
