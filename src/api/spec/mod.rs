//! The OpenAPI document: what the routes say of themselves, plus what they share.

mod examples;
pub mod schemas;

use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::{
    Content, HeaderBuilder, InfoBuilder, Object, OpenApi, Ref, RefOr, Required, Response,
    ResponseBuilder, Schema, Server, Type, tag::TagBuilder,
};

use super::batch::BatchError;
use super::pentago::winning_move::{WinningMoveAnswer, WinningMoveRequest};
use super::pin_alley::{PinAlleyAnswer, PinAlleyRequest};
use super::problem::{self, Problem};

const DESCRIPTION: &str = "\
Exact answers for two games, pin alley and Pentago.

A request body is a JSON object of up to 4 MiB, whatever its `Content-Type`, and may be sent with \
`Content-Encoding: gzip`. An unknown or repeated key is refused. `null` for an optional key means \
its default, and `1.0` is the integer 1.

Every error is a problem document. Later releases may add response keys, optional request keys \
and error codes.";

const TAGS: [(&str, &str); 3] = [
    (
        "pin-alley",
        "Knock down adjacent pins; whoever cannot move loses.",
    ),
    (
        "pentago",
        "Place a marble and twist a block; five in a row wins.",
    ),
    ("operations", "Health, metrics and this document."),
];

/// Each error's status, its name among the components, and its meaning.
const ERRORS: [(u16, &str, &str); 9] = [
    (
        400,
        "BadRequest",
        "`invalid_json`: the body is empty, is not JSON, or does not unpack.",
    ),
    (404, "NotFound", "`not_found`: there is no such route."),
    (
        405,
        "MethodNotAllowed",
        "`method_not_allowed`: the route takes another method.",
    ),
    (
        408,
        "Timeout",
        "`timeout`: the body took too long to arrive, by default over 10 s.",
    ),
    (
        413,
        "TooLarge",
        "`too_large`: the body is over 4 MiB once unpacked.",
    ),
    (
        415,
        "UnsupportedEncoding",
        "`unsupported_encoding`: the encoding is not gzip or identity.",
    ),
    (
        422,
        "Unprocessable",
        "`invalid_request`: a key or value is wrong. `too_long`: a run of pins is beyond what is proven. `game_over`: the board already shows five. `illegal_move`: the cell is taken or a twist is due.",
    ),
    (500, "Internal", "`internal`: the service has a bug."),
    (
        503,
        "Busy",
        "`busy`: the service is at a limit. Try again after `Retry-After`.",
    ),
];

pub fn document() -> OpenApi {
    let mut spec = super::documented_routes().into_openapi();
    spec.info = InfoBuilder::new()
        .title(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(DESCRIPTION))
        .build();
    spec.servers = Some(vec![Server::new(".")]);
    spec.tags = Some(
        TAGS.map(|(name, about)| {
            TagBuilder::new()
                .name(name)
                .description(Some(about))
                .build()
        })
        .into(),
    );

    let components = spec.components.get_or_insert_default();
    components.schemas.extend([
        named::<schemas::BoardRows>(),
        named::<Problem>(),
        named::<BatchError>(),
    ]);
    components
        .schemas
        .extend(batch_schemas::<PinAlleyRequest, PinAlleyAnswer>("PinAlley"));
    components
        .schemas
        .extend(batch_schemas::<WinningMoveRequest, WinningMoveAnswer>(
            "WinningMove",
        ));
    components.responses.extend(
        ERRORS.map(|(status, name, meaning)| {
            (name.to_owned(), error_response(status, meaning).into())
        }),
    );

    for (path, item) in &mut spec.paths.paths {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            complete(operation, path);
        }
    }
    spec
}

fn named<T: ToSchema>() -> (String, RefOr<Schema>) {
    (T::name().into_owned(), T::schema())
}

fn batch_schemas<Request: ToSchema, Answer: ToSchema>(stem: &str) -> [(String, RefOr<Schema>); 3] {
    let result = format!("{stem}BatchResult");
    [
        (
            format!("{stem}BatchRequest"),
            schemas::batch_request::<Request>().into(),
        ),
        (
            format!("{stem}BatchAnswer"),
            schemas::batch_answer(&result).into(),
        ),
        (result, schemas::batch_result::<Answer>().into()),
    ]
}

/// Adds the request id, the examples and the errors.
fn complete(operation: &mut Operation, path: &str) {
    let request_id = ParameterBuilder::new()
        .name("x-request-id")
        .parameter_in(ParameterIn::Header)
        .description(Some(
            "Logged and sent back if it is 1 to 128 visible ASCII characters.",
        ))
        .schema(Some(Object::with_type(Type::String)));
    operation.parameters = Some(vec![request_id.build().into()]);

    let responses = &mut operation.responses.responses;
    let Some(RefOr::T(success)) = responses.get_mut("200") else {
        return;
    };
    add_request_id(success);
    let Some(RefOr::T(body)) = &mut operation.request_body else {
        return;
    };
    body.required = Some(Required::True);
    for (name, request, answer) in examples::exchanges(path) {
        for (content, value) in body
            .content
            .values_mut()
            .zip([request])
            .chain(success.content.values_mut().zip([answer]))
        {
            if let RefOr::T(content) = content {
                add_example(content, name, value);
            }
        }
    }
    responses.extend(
        ERRORS.map(|(status, name, _)| (status.to_string(), Ref::from_response_name(name).into())),
    );
}

fn error_response(status: u16, meaning: &str) -> Response {
    let mut content = Content::new(Some(Ref::from_schema_name(Problem::name())));
    for problem in examples::problems().iter().map(|problem| json!(problem)) {
        if problem["status"] == status {
            add_example(
                &mut content,
                problem["code"].as_str().unwrap_or_default(),
                problem.clone(),
            );
        }
    }
    let mut response = ResponseBuilder::new()
        .description(meaning)
        .content(problem::MEDIA_TYPE, content)
        .build();
    add_request_id(&mut response);
    match status {
        405 => add_header(&mut response, "Allow", "The methods that the route takes."),
        503 => add_header(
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
