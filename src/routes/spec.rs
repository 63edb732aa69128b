//! The OpenAPI document: what the routes say of themselves, plus what they share.

use std::time::Duration;

use axum::extract::State;
use serde_json::{Value, json};
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::{KnownFormat, ObjectBuilder, SchemaFormat, SchemaType};
use utoipa::openapi::{
    Content, HeaderBuilder, Object, OpenApi, Ref, RefOr, Required, Response, ResponseBuilder,
    Schema, Type,
};
use utoipa::{OpenApi as _, PartialSchema, ToSchema};
use utoipa_axum::router::UtoipaMethodRouter;

use crate::http::fallback;
use crate::http::json::Json;
use crate::http::keys::nullable;
use crate::http::lines::{self, Lines};
use crate::http::payload::{self, Payload};
use crate::http::problem::{self, Code, Problem};
use crate::workers::WorkError;

const DESCRIPTION: &str = "\
Exact answers for two games, pin alley and Pentago.

A request body is a JSON object of up to 4 MiB, whatever its `Content-Type`, and may be sent with \
`Content-Encoding: gzip`. An unknown or repeated key is refused, and so is one that was put in \
the query string instead. `null` for an optional key means its default, and `1.0` is the integer 1.

Every error is a problem document. Later releases may add response keys, optional request keys \
and error codes.";

#[derive(utoipa::OpenApi)]
#[openapi(
    info(description = DESCRIPTION),
    servers((url = ".")),
    tags(
        (name = "pin-alley", description = "Knock down adjacent pins; whoever cannot move loses."),
        (name = "pentago", description = "Place a marble and twist a block; five in a row wins."),
        (name = "operations", description = "Health, metrics and this document."),
    ),
)]
struct Outline;

/// A request with examples for the spec. A test sends each, and compares what comes back.
pub trait Documented: ToSchema {
    fn examples() -> Examples;
}

/// What a handler answers with, as the spec describes it.
pub trait Answer {
    const MEDIA_TYPE: &str;

    /// Adds the `schemas` that it refers to.
    fn content(schemas: &mut Vec<(String, RefOr<Schema>)>) -> Content;

    /// How an example's `answer` is sent.
    fn example(answer: Value) -> Value;
}

impl<A: ToSchema> Answer for Json<A> {
    const MEDIA_TYPE: &str = "application/json";

    fn content(schemas: &mut Vec<(String, RefOr<Schema>)>) -> Content {
        schemas.push((A::name().into(), A::schema()));
        A::schemas(schemas);
        content::<A>()
    }

    fn example(answer: Value) -> Value {
        answer
    }
}

impl Answer for Lines {
    const MEDIA_TYPE: &str = lines::MEDIA_TYPE;

    /// OpenAPI 3.1 has no schema for each line. Generated clients pass bytes on as they are.
    fn content(_: &mut Vec<(String, RefOr<Schema>)>) -> Content {
        let bytes = ObjectBuilder::new().schema_type(Type::String);
        let bytes = bytes.format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)));
        Content::new(Some(bytes))
    }

    fn example(mut answer: Value) -> Value {
        answer["final"] = true.into();
        format!("{answer}\n").into()
    }
}

#[derive(Default)]
pub struct Examples {
    answered: Vec<(&'static str, Value, Value)>,
    refused: Vec<Problem>,
}

impl Examples {
    pub fn answered(mut self, name: &'static str, request: Value, answer: Value) -> Self {
        self.answered.push((name, request, answer));
        self
    }

    /// Give one for each code that the route can answer a 422 with.
    pub fn refused(mut self, problem: Problem) -> Self {
        self.refused.push(problem);
        self
    }

    /// The examples of a batch that holds the first of these requests and one more.
    pub fn batched(self, name: &'static str, request: Value, result: Value) -> Self {
        let (_, first, answer) = &self.answered[0];
        let too_many = "requests must be an array of at most 1000 requests, not 1001";
        Self::default()
            .answered(
                name,
                json!({"requests": [first, request]}),
                json!({"results": [answer, result]}),
            )
            .refused(Code::INVALID_REQUEST.because(too_many).at("/requests"))
    }
}

/// The errors that any route with a body can give, by their names among the components.
fn shared_errors() -> [(&'static str, Problem); 8] {
    let not_json = "the body is not JSON: key must be a string at line 1 column 2";
    [
        ("BadRequest", Code::INVALID_JSON.because(not_json)),
        ("NotFound", fallback::no_route("/nowhere")),
        ("MethodNotAllowed", fallback::wrong_method("DELETE")),
        ("Timeout", payload::too_slow(Duration::from_secs(10))),
        ("TooLarge", payload::too_large()),
        ("UnsupportedEncoding", payload::unsupported("br")),
        ("Internal", Problem::internal()),
        ("Busy", WorkError::QueueFull.into()),
    ]
}

/// The document before any route is added.
pub fn outline() -> OpenApi {
    let mut outline = Outline::openapi();
    // The derive gives a licence with no name when the manifest has none.
    outline
        .info
        .license
        .take_if(|license| license.name.is_empty());
    outline
}

/// Adds the body that `_handler` takes, the answer that it gives and its errors.
pub fn describe<S, Q, A, Answering>(
    (mut schemas, mut paths, router): UtoipaMethodRouter<S>,
    _handler: impl Fn(State<S>, Payload<Q>) -> Answering,
) -> UtoipaMethodRouter<S>
where
    Q: Documented,
    A: Answer,
    Answering: Future<Output = Result<A, Problem>>,
{
    schemas.push((Q::name().into(), Q::schema()));
    Q::schemas(&mut schemas);

    let examples = Q::examples();
    let (mut requests, mut answers) = (content::<Q>(), A::content(&mut schemas));
    for (name, request, answer) in examples.answered {
        add_example(&mut requests, name, request);
        add_example(&mut answers, name, A::example(answer));
    }
    let body = RequestBodyBuilder::new()
        .content("application/json", requests)
        .required(Some(Required::True))
        .build();
    for operation in paths.paths.values_mut().flat_map(|item| &mut item.post) {
        operation.request_body = Some(body.clone().into());
        let responses = &mut operation.responses.responses;
        if let Some(RefOr::T(success)) = responses.get_mut("200") {
            success
                .content
                .insert(A::MEDIA_TYPE.into(), answers.clone().into());
        }
        responses.insert("422".into(), error_response(&examples.refused).into());
        for (name, problem) in shared_errors() {
            let status = problem.code.status.as_str().into();
            responses.insert(status, Ref::from_response_name(name).into());
        }
    }
    (schemas, paths, router)
}

/// Adds what all routes share, given the keys that some of them add to a problem.
pub fn complete(
    spec: &mut OpenApi,
    problem_keys: impl IntoIterator<Item = (&'static str, RefOr<Schema>)>,
) {
    let components = spec.components.get_or_insert_default();
    let mut problem = Problem::schema();
    if let RefOr::T(Schema::Object(problem)) = &mut problem {
        let keys = problem_keys.into_iter();
        problem
            .properties
            .extend(keys.map(|(key, schema)| (key.into(), schema)));
    }
    components.schemas.insert(Problem::name().into(), problem);
    for (name, problem) in shared_errors() {
        components
            .responses
            .insert(name.into(), error_response(&[problem]).into());
    }
    for schema in components.schemas.values_mut() {
        if let RefOr::T(Schema::Object(object)) = schema {
            object.properties.values_mut().for_each(unwrap_inline);
        }
    }

    let request_id = ParameterBuilder::new()
        .name("x-request-id")
        .parameter_in(ParameterIn::Header)
        .description(Some(
            "Logged and sent back if it is 1 to 128 visible ASCII characters.",
        ))
        .schema(Some(Object::with_type(Type::String)))
        .build();
    for item in spec.paths.paths.values_mut() {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            operation.parameters = Some(vec![request_id.clone().into()]);
            if let Some(RefOr::T(success)) = operation.responses.responses.get_mut("200") {
                add_request_id(success);
            }
        }
    }
}

/// utoipa wraps an inline key in `allOf` to describe it, or in `oneOf` to allow
/// null. Client generators do far better with the one plain schema.
fn unwrap_inline(key: &mut RefOr<Schema>) {
    let (parts, description) = match key {
        RefOr::T(Schema::AllOf(all)) => (&all.items, &None),
        RefOr::T(Schema::OneOf(one)) => (&one.items, &one.description),
        _ => return,
    };
    if let [
        RefOr::T(Schema::Object(value)),
        RefOr::T(Schema::Object(extra)),
    ] = &parts[..]
    {
        let mut value = value.clone();
        value.description = description.clone().or(extra.description.clone());
        if let (SchemaType::Type(kind), SchemaType::Type(Type::Null)) =
            (&value.schema_type, &extra.schema_type)
        {
            value.schema_type = nullable(kind.clone());
        }
        *key = value.into();
    }
}

fn content<T: ToSchema>() -> Content {
    Content::new(Some(Ref::from_schema_name(T::name())))
}

/// A response with these problems, all of one status, as its examples.
fn error_response(problems: &[Problem]) -> Response {
    let (mut content, mut meanings) = (content::<Problem>(), Vec::new());
    for problem in problems {
        add_example(&mut content, problem.code.name, json!(problem));
        meanings.push(format!(
            "`{}`: {}.",
            problem.code.name, problem.code.meaning
        ));
    }
    let mut response = ResponseBuilder::new()
        .description(meanings.join(" "))
        .content(problem::MEDIA_TYPE, content)
        .build();
    add_request_id(&mut response);
    match problems.first().map(|problem| problem.code.status.as_u16()) {
        Some(405) => add_header(&mut response, "Allow", "The methods that the route takes."),
        Some(503) => add_header(
            &mut response,
            "Retry-After",
            "Seconds to wait before trying again.",
        ),
        _ => {}
    }
    response
}

fn add_example(content: &mut Content, name: &str, value: Value) {
    content.examples.insert(
        name.to_owned(),
        ExampleBuilder::new().value(Some(value)).build().into(),
    );
}

fn add_request_id(response: &mut Response) {
    add_header(
        response,
        "x-request-id",
        "The caller's request id, or a new one.",
    );
}

fn add_header(response: &mut Response, name: &str, meaning: &str) {
    let header = HeaderBuilder::new()
        .schema(Some(Object::with_type(Type::String)))
        .description(Some(meaning));
    response
        .headers
        .insert(name.to_owned(), header.build().into());
}
