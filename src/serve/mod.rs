//! Steps fights for a program in any language: a JSON request a line in, an answer a line out.

mod course;
mod protocol;
mod server;

use std::io::{self, BufRead, BufReader, Read, Write};

use self::protocol::{MAX_LINE_BYTES, Request, Response};
use self::server::Server;
use crate::script::Options;
use crate::text::Error;

/// Answers every line until the input ends. Each `open` starts from these options.
///
/// # Errors
/// Only if the input can't be read or the output written.
pub fn converse(input: impl Read, output: &mut impl Write, options: Options) -> io::Result<()> {
    let (mut input, mut line, mut server) = (BufReader::new(input), Vec::new(), Server::new(options));
    for number in 1_u64.. {
        // A client that sends many requests ahead gets its answers in one write.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let request = if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(Error::new("this line is too long: the limit is 1 MiB a request"))
        } else if let Some(request) = Request::parse(&line).transpose() {
            request
        } else {
            continue;
        };
        let answer = request.and_then(|request| server.answer(request));
        serde_json::to_writer(
            &mut *output,
            &answer.unwrap_or_else(|error| Response::refusal(&error, number)),
        )?;
        output.write_all(b"\n")?;
    }
    Ok(())
}
