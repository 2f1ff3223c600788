//! `mod test`: a mod's Lua tests.

use clap::Args;
use serde_json::json;

use super::Target;
use crate::TestResult;
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::output;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Run only the tests whose name or file has this in it
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
}

pub fn run(Arguments { target, only }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let (source, setup) = target.open(common)?;
    let results = setup.run_tests(source.name(), only)?;
    if results.is_empty() {
        let which = if only.is_empty() { "in tests/*.lua".into() } else { format!("that match '{only}'") };
        return Err(CliError::Input(format!("mod {}: there are no tests {which}", source.name())));
    }
    for TestResult { file, name, failure, printed } in &results {
        output::say(&match failure {
            _ if common.json => {
                let failure = failure
                    .as_ref()
                    .map(|fault| json!({ "file": fault.file, "line": fault.line, "cause": fault.cause }));
                json!({ "file": file, "test": name, "passed": failure.is_none(), "failure": failure }).to_string()
            }
            None => format!("ok      {file}: {name}"),
            Some(fault) => format!("FAILED  {file}: {name}\n  {fault}"),
        })?;
        printed.iter().for_each(|line| output::warn(line));
    }
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    if !common.json {
        output::say(&format!("{} passed, {failed} failed.", results.len() - failed))?;
    }
    if failed == 0 { Ok(()) } else { Err(CliError::AlreadyReported) }
}
