//! The forms that a JSON value may take, and the visitor that tries them.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::http::problem::quote;

/// A type that some JSON values stand for. Each form is refused by default.
pub trait Shape: Sized {
    /// Ends the sentence "It must be ...".
    fn wanted() -> impl Display;

    fn null() -> Option<Self> {
        None
    }

    fn boolean(_: bool) -> Option<Self> {
        None
    }

    /// Numbers beyond an `i64` arrive as its nearest end.
    fn integer(_: i64) -> Option<Self> {
        None
    }

    /// A number that is not whole.
    fn fraction(_: f64) -> Option<Self> {
        None
    }

    fn text(text: &str) -> Result<Self, String> {
        Err(Self::refusal(quote(text)))
    }

    fn array<'de, A: SeqAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(Self::refuse("an array"))
    }

    fn object<'de, A: MapAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(Self::refuse("an object"))
    }

    fn refusal(found: impl Display) -> String {
        format!("must be {}, not {found}", Self::wanted())
    }

    fn refuse<E: de::Error>(found: impl Display) -> E {
        E::custom(Self::refusal(found))
    }
}

/// Reads a `T` by its [`Shape`]. A field asks for it with `#[serde(with = "shape")]`.
pub fn deserialize<'de, T: Shape, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_any(ShapeVisitor { text: T::text })
}

/// A `T` that is read by its [`Shape`], for where serde needs a type.
pub struct Valid<T>(pub T);

impl<'de, T: Shape> Deserialize<'de> for Valid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer).map(Self)
    }
}

struct ShapeVisitor<F> {
    text: F,
}

impl<'de, T: Shape, F: FnOnce(&str) -> Result<T, String>> Visitor<'de> for ShapeVisitor<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        T::wanted().fmt(formatter)
    }

    fn visit_unit<E: de::Error>(self) -> Result<T, E> {
        T::null().ok_or_else(|| T::refuse("null"))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<T, E> {
        T::boolean(value).ok_or_else(|| T::refuse(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        T::integer(value).ok_or_else(|| T::refuse(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        T::integer(value.try_into().unwrap_or(i64::MAX)).ok_or_else(|| T::refuse(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        let number = match value.fract() {
            0.0 => T::integer(value as i64),
            _ => T::fraction(value),
        };
        number.ok_or_else(|| T::refuse(format_args!("{value:?}")))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.text)(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        T::array(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::object(entries)
    }
}

impl Shape for bool {
    fn wanted() -> impl Display {
        "true or false"
    }

    fn boolean(value: bool) -> Option<Self> {
        Some(value)
    }
}

impl Shape for String {
    fn wanted() -> impl Display {
        "a string"
    }

    fn text(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl<T: Shape + Default, const N: usize> Shape for [T; N] {
    fn wanted() -> impl Display {
        format!("an array of {N} items, each {}", T::wanted())
    }

    fn array<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let mut array = std::array::from_fn(|_| T::default());
        match fill(&mut array, items)? {
            length if length == N => Ok(array),
            length => Err(Self::refuse(format_args!("an array of {length}"))),
        }
    }
}

/// Reads as many items as fit into `slots`, and counts them all.
pub fn fill<'de, T: Shape, A: SeqAccess<'de>>(
    slots: &mut [T],
    mut items: A,
) -> Result<usize, A::Error> {
    for (index, slot) in slots.iter_mut().enumerate() {
        match items.next_element()? {
            Some(Valid(item)) => *slot = item,
            None => return Ok(index),
        }
    }
    Ok(slots.len() + count_rest(items)?)
}

pub fn count_rest<'de, A: SeqAccess<'de>>(mut items: A) -> Result<usize, A::Error> {
    let mut count = 0;
    while items.next_element::<IgnoredAny>()?.is_some() {
        count += 1;
    }
    Ok(count)
}

/// Hands a string to a function, so that its refusal is placed at that string.
pub struct WithText<F>(pub F);

impl<'de, T, E: Display, F: FnOnce(&str) -> Result<T, E>> DeserializeSeed<'de> for WithText<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        let text = |text: &str| {
            self.0(text)
                .map(FromText)
                .map_err(|error| error.to_string())
        };
        let FromText(value) = deserializer.deserialize_any(ShapeVisitor { text })?;
        Ok(value)
    }
}

struct FromText<T>(T);

impl<T> Shape for FromText<T> {
    fn wanted() -> impl Display {
        "a string"
    }
}
