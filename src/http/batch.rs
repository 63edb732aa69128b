//! Many requests in one body, each answered or refused on its own.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;
use std::time::Duration;

use serde::de::SeqAccess;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::openapi::schema::{AdditionalProperties, ArrayBuilder, ObjectBuilder, OneOfBuilder};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::decode;
use super::dispatch::{DirectRequest, QUICK};
use super::problem::Problem;
use super::shape::{self, Object, Shape, count_rest};

const MOST_ITEMS: usize = 1000;

/// About what it takes to read an item and to answer or refuse it.
const ITEM_COST: Duration = Duration::from_micros(10);

#[derive(Deserialize)]
pub struct Batch<R> {
    #[serde(with = "shape")]
    requests: Items,
    #[serde(skip)]
    each: PhantomData<fn() -> R>,
}

/// Each request as it was sent, to be decoded apart so that a fault stops at it.
struct Items(Vec<Box<RawValue>>);

#[derive(Serialize)]
#[serde(bound = "")]
pub struct BatchAnswer<R: DirectRequest> {
    results: Results<R>,
}

/// Answers each item as it is written, so that only one is in memory at a time.
struct Results<R: DirectRequest>(Items, &'static R::Cache);

#[derive(Serialize)]
#[serde(untagged)]
enum BatchResult<A> {
    Answered(A),
    Refused(BatchError),
}

/// Takes the place of a request that was refused.
#[derive(Serialize, ToSchema)]
struct BatchError {
    /// The `pointer` is relative to that request.
    error: Problem,
}

impl<R: Object> Object for Batch<R> {
    const EXAMPLE: &str = r#"{"requests": [...]}"#;

    fn keys() -> &'static [&'static str] {
        R::keys()
    }
}

impl Shape for Items {
    fn wanted() -> impl Display {
        format!("an array of at most {MOST_ITEMS} requests")
    }

    fn array<'de, A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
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

impl Items {
    fn decode<R: Object>(&self) -> impl Iterator<Item = Result<R, Problem>> {
        self.0.iter().map(|item| decode::from_text(item.get()))
    }
}

impl<R: DirectRequest> DirectRequest for Batch<R> {
    type Cache = R::Cache;
    type Answer = BatchAnswer<R>;

    fn cost(&self, cache: &R::Cache) -> Duration {
        let reading = ITEM_COST * self.requests.0.len() as u32;
        if reading > QUICK {
            return reading;
        }
        let requests = self.requests.decode::<R>().flatten();
        reading + requests.map(|request| request.cost(cache)).sum()
    }

    fn answer(self, cache: &'static R::Cache) -> Result<BatchAnswer<R>, Problem> {
        let results = Results(self.requests, cache);
        Ok(BatchAnswer { results })
    }
}

impl<R: DirectRequest> Serialize for Results<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(requests, cache) = self;
        serializer.collect_seq(requests.decode::<R>().map(|request| {
            match request.and_then(|request| request.answer(cache)) {
                Ok(answer) => BatchResult::Answered(answer),
                Err(error) => BatchResult::Refused(BatchError { error }),
            }
        }))
    }
}

/// `PlayBatchAnswer`, say, for `PlayRequest` and `Answer`.
fn schema_name<R: ToSchema>(part: &str) -> String {
    format!("{}Batch{part}", R::name().trim_end_matches("Request"))
}

/// An object whose one key holds the items.
fn schema_of_items(key: &str, item: impl Into<String>, about: &str) -> ObjectBuilder {
    let items = ArrayBuilder::new()
        .items(Ref::from_schema_name(item))
        .max_items(Some(MOST_ITEMS))
        .description(Some(about));
    ObjectBuilder::new().property(key, items).required(key)
}

impl<R: ToSchema> PartialSchema for Batch<R> {
    fn schema() -> RefOr<Schema> {
        schema_of_items("requests", R::name(), "Bodies of the single route.")
            .description(Some("Many requests in one."))
            .additional_properties(Some(AdditionalProperties::FreeForm(false)))
            .into()
    }
}

impl<R: ToSchema> ToSchema for Batch<R> {
    fn name() -> Cow<'static, str> {
        schema_name::<R>("Request").into()
    }
}

impl<R: DirectRequest + ToSchema> PartialSchema for BatchAnswer<R> {
    fn schema() -> RefOr<Schema> {
        let result = schema_name::<R>("Result");
        schema_of_items("results", result, "One for each request, in order.")
            .description(Some("The results of a batch."))
            .into()
    }
}

impl<R: DirectRequest<Answer: ToSchema> + ToSchema> ToSchema for BatchAnswer<R> {
    fn name() -> Cow<'static, str> {
        schema_name::<R>("Answer").into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        let about = "The answer to one request of a batch, or why it was refused.";
        let result = OneOfBuilder::new()
            .item(Ref::from_schema_name(R::Answer::name()))
            .item(Ref::from_schema_name(BatchError::name()))
            .description(Some(about));
        schemas.push((schema_name::<R>("Result"), result.into()));
        schemas.push((BatchError::name().into(), BatchError::schema()));
    }
}
