//! Many questions in one request, each answered or refused on its own.

use std::fmt::Display;

use serde::de::{DeserializeOwned, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::decode;
use super::problem::Problem;
use super::question::Question;
use super::shape::{Object, Shape, Valid, count_rest, parse};
use crate::pin_alley::Games;

pub const MOST_ITEMS: usize = 1000;

/// Each request, or why it is refused.
pub type Batch<Q> = Requests<Isolated<Q>>;

#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
pub struct Requests<T> {
    requests: Valid<Items<T>>,
}

struct Items<T>(Vec<T>);

/// A request that is decoded apart from the rest, so that a fault stops at it.
pub struct Isolated<Q>(Result<Q, Problem>);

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
struct Results<'a, Q>(&'a [Isolated<Q>], &'a Games);

const EXAMPLE: &str = r#"{"requests": [...]}"#;

impl<Q: Question> Object for Batch<Q> {
    const EXAMPLE: &str = EXAMPLE;

    /// Isolation takes a second pass, which a batch with no fault can skip.
    fn from_json(text: &str) -> Option<Self> {
        let Some(faultless) = Requests::<Valid<Q>>::from_json(text) else {
            return parse(text);
        };
        let Valid(Items(requests)) = faultless.requests;
        let requests = requests
            .into_iter()
            .map(|Valid(request)| Isolated(Ok(request)));
        Some(Self {
            requests: Valid(Items(requests.collect())),
        })
    }
}

impl<Q: Question> Object for Requests<Valid<Q>> {
    const EXAMPLE: &str = EXAMPLE;
}

impl<'de, Q: Question> Deserialize<'de> for Isolated<Q> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|item| Self(decode::from_text(item.get())))
    }
}

impl<'de, T: Deserialize<'de>> Shape<'de> for Items<T> {
    fn wanted() -> impl Display {
        format!("an array of at most {MOST_ITEMS} requests")
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut requests = Vec::new();
        while requests.len() < MOST_ITEMS {
            match items.next_element()? {
                Some(item) => requests.push(item),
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
            .flat_map(|Isolated(request)| request)
            .all(|question| question.is_quick(games))
    }

    fn answer<'a>(&'a self, games: &'a Games) -> Result<impl Serialize, Problem> {
        let Valid(Items(requests)) = &self.requests;
        Ok(BatchAnswer {
            results: Results(requests, games),
        })
    }
}

impl<Q: Question> Serialize for Results<'_, Q> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(requests, games) = self;
        serializer.collect_seq(requests.iter().map(|Isolated(request)| {
            let question = request.as_ref().map_err(Problem::clone);
            match question.and_then(|question| question.answer(games)) {
                Ok(answer) => Item::Answered(answer),
                Err(error) => Item::Refused(BatchError { error }),
            }
        }))
    }
}
