//! Many questions in one request, each answered or refused on its own.

use std::fmt::Display;

use serde::de::SeqAccess;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::decode;
use super::problem::Problem;
use super::question::Question;
use super::shape::{Object, Shape, Valid, count_rest};
use crate::pin_alley::Games;

pub const MOST_ITEMS: usize = 1000;

#[derive(Deserialize)]
#[serde(bound = "Q: Question")]
pub struct Batch<Q> {
    requests: Valid<Items<Q>>,
}

struct Items<Q>(Vec<Result<Q, Problem>>);

/// Takes the place of a request that was refused.
#[derive(Serialize, ToSchema)]
pub struct BatchError {
    /// The `pointer` is relative to that request.
    error: Problem,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Item<A> {
    Answered(A),
    Refused(BatchError),
}

#[derive(Serialize)]
#[serde(bound = "Q: Question")]
struct BatchAnswer<'a, Q> {
    results: Results<'a, Q>,
}

/// Answers each item as it is written, so that only one is in memory at a time.
struct Results<'a, Q>(&'a Items<Q>, &'a Games);

impl<Q: Question> Object for Batch<Q> {
    const EXAMPLE: &str = r#"{"requests": [...]}"#;
}

impl<'de, Q: Question> Shape<'de> for Items<Q> {
    fn wanted() -> impl Display {
        format!("an array of at most {MOST_ITEMS} requests")
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut requests = Vec::new();
        while requests.len() < MOST_ITEMS {
            match items.next_element::<&RawValue>()? {
                Some(item) => requests.push(decode::from_text(item.get())),
                None => return Ok(Self(requests)),
            }
        }
        match count_rest(items)? {
            0 => Ok(Self(requests)),
            excess => Err(Self::refuse(MOST_ITEMS + excess)),
        }
    }
}

impl<Q: Question> Question for Batch<Q> {
    fn is_quick(&self, games: &Games) -> bool {
        let Valid(Items(requests)) = &self.requests;
        requests
            .iter()
            .flatten()
            .all(|question| question.is_quick(games))
    }

    fn answer<'a>(&'a self, games: &'a Games) -> Result<impl Serialize, Problem> {
        Ok(BatchAnswer {
            results: Results(&self.requests.0, games),
        })
    }
}

impl<Q: Question> Serialize for Results<'_, Q> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Items(requests), games) = self;
        serializer.collect_seq(requests.iter().map(|request| {
            let question = request.as_ref().map_err(Problem::clone);
            match question.and_then(|question| question.answer(games)) {
                Ok(answer) => Item::Answered(answer),
                Err(error) => Item::Refused(BatchError { error }),
            }
        }))
    }
}
