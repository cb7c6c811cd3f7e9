//! Shows the libraries' log on standard error, in the same form as the command's own warnings.

use std::fmt;

use console::style;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use crate::journal;

/// `verbosity` is how often `-v` was given.
pub fn start(verbosity: u8) {
    let max_level = match verbosity {
        0 => Level::WARN,
        1 => Level::INFO,
        _ => Level::DEBUG,
    };
    tracing_subscriber::fmt()
        .with_max_level(max_level)
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .event_format(LabelledLine)
        .init();
}

/// Formats an event as `warning: message`.
struct LabelledLine;

impl<S, N> FormatEvent<S, N> for LabelledLine
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let label = match *event.metadata().level() {
            Level::ERROR => style("error:").red(),
            Level::WARN => style("warning:").yellow(),
            Level::INFO => style("info:"),
            _ => style("debug:").dim(),
        };
        let priority = journal::priority_prefix(*event.metadata().level());
        write!(writer, "{priority}{} ", label.for_stderr().bold())?;
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}
