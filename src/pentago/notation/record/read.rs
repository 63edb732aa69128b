//! The order of a record's parts, and which move is to blame when it is broken.

use super::error::{Fault, ParseRecordError};
use super::numbers::NumberedMove;
use super::scan::Rest;

/// Reads the moves of `text`, of which any beyond `most` is refused with `excess`.
pub(super) fn read_up_to(
    most: usize,
    excess: Fault,
    text: &str,
) -> Result<Vec<NumberedMove>, ParseRecordError> {
    let (mut rest, mut moves, mut latest) = (Rest(text), Vec::new(), None);
    loop {
        let index = moves.len();
        let refuse = |fault: Fault, Rest(place)| Err(fault.at(place).in_move(index));
        rest.skip_to_next();

        let (mut start, mut number) = (rest, None);
        while let (place, Some(next)) = (rest, rest.move_number()) {
            if Some(next) < latest {
                return refuse(Fault::Backwards, place);
            }
            (start, number, latest) = (place, Some(next), Some(next));
        }

        let is_result = rest.result();
        if rest.0.is_empty() {
            return Ok(moves);
        } else if rest.is_at_open_comment() {
            // After a result, there is no next move to name.
            let index = index.saturating_sub(is_result.into());
            return Err(Fault::OpenComment.at(rest.0).in_move(index));
        } else if is_result {
            return refuse(Fault::EarlyResult, start);
        } else if index == most {
            return refuse(excess, start);
        }

        match rest.whole_move() {
            Ok(chosen) => moves.push(NumberedMove { chosen, number }),
            Err(fault) => return refuse(fault, start),
        }
        if let Err(fault) = rest.finish_move() {
            return refuse(fault, rest);
        }
    }
}
