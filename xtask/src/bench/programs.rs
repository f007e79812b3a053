//! The programs that are timed: the release binary, and the peers in their virtual environment.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;

/// Holds the peers, the simulated matrices and the runs' results.
pub(super) fn folder() -> PathBuf {
    crate::root().join("target/bench")
}

pub(super) struct Programs {
    pub(super) genebag: PathBuf,
    /// `None` where the peers are not installed.
    python: Option<PathBuf>,
}

impl Programs {
    /// Builds genebag unless a binary is given, and installs the peers if they are needed.
    pub(super) fn prepare(genebag: Option<&Path>, needs_peers: bool) -> anyhow::Result<Self> {
        let python =
            needs_peers.then(|| install_python("python", "requirements.txt")).transpose()?;
        // With --workspace, most libraries have the features that they were built with for xtask.
        let genebag = match genebag {
            Some(path) => path.canonicalize().with_context(|| path.display().to_string())?,
            None => build(&["--workspace", "--bin", "genebag"])?,
        };
        Ok(Self { genebag, python })
    }

    /// The hardware and the versions.
    pub(super) fn describe(&self) -> anyhow::Result<String> {
        let genebag = output(Command::new(&self.genebag).arg("--version"))?;
        let compiler = output(Command::new("rustc").arg("--version"))?;
        let machine = match self.python {
            Some(_) => output(&mut self.script("machine.py"))?,
            None => String::new(),
        };
        Ok(format!("{}, {compiler}{}", genebag.trim(), machine.trim()))
    }

    /// A command that runs a script of xtask/peers with every library on one thread.
    pub(super) fn script(&self, name: &str) -> Command {
        python_script(self.python.as_ref().expect("a row that runs a script needs the peers"), name)
    }
}

/// Installs a requirements file of xtask/peers in a virtual environment, and returns its Python.
pub(super) fn install_python(name: &str, requirements: &str) -> anyhow::Result<PathBuf> {
    let environment = folder().join(name);
    let python = environment.join("bin/python");
    if !environment.join("bin/pip").exists() {
        eprintln!("Installing the peers in {}", environment.display());
        output(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    let requirements = Path::new("xtask/peers").join(requirements);
    output(
        Command::new(&python).args(["-m", "pip", "install", "--requirement"]).arg(requirements),
    )?;
    Ok(python)
}

/// As [`Programs::script`], with the Python of another environment.
pub(super) fn python_script(python: &Path, name: &str) -> Command {
    let mut command = Command::new(python);
    command.arg(Path::new("xtask/peers").join(name));
    for variable in ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"] {
        command.env(variable, "1");
    }
    command
}

/// A release build of one program of the checkout.
pub(super) fn build(program: &[&str]) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]);
    let messages = output(cargo.args(program))?;
    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    messages.lines().find_map(executable).context("cargo built no executable")
}

/// Runs a script and parses the JSON that it prints.
pub(super) fn json<T: DeserializeOwned>(command: &mut Command) -> anyhow::Result<T> {
    serde_json::from_str(&output(command)?).with_context(|| format!("the output of {command:?}"))
}

/// Runs a command at the top of the checkout.
pub(super) fn output(command: &mut Command) -> anyhow::Result<String> {
    let output = command.current_dir(crate::root()).stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("starting {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
