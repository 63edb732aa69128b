//! Structs that are sent as JSON objects.

use std::fmt::Display;

use serde::Deserializer;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::value::{Shape, WithText};
use crate::http::problem::quote;

/// A struct that derives `Deserialize` and must be sent as a JSON object, with
/// no key unknown or repeated.
pub trait Object: de::DeserializeOwned {
    /// Shown to a caller who sends something else.
    const EXAMPLE: &str;

    /// The keys that a caller might put in the query string by mistake.
    fn keys() -> &'static [&'static str] {
        keys_of::<Self>()
    }

    /// Reads a whole body that is an array, for a request that has such a short form.
    fn from_array<'de, A: SeqAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(Self::refuse("an array"))
    }
}

/// An [`Object`] that is a whole body, and not a part of one.
pub struct Whole<T>(pub T);

impl<T: Object> Shape for Whole<T> {
    fn wanted() -> impl Display {
        T::wanted()
    }

    fn array<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        T::from_array(items).map(Self)
    }

    fn object<'de, A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
        T::object(entries).map(Self)
    }
}

fn keys_of<T: Object>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    T::deserialize(AskKeys(&mut keys)).ok();
    keys
}

/// Notes the keys that a derived `Deserialize` asks for, and gives it nothing.
struct AskKeys<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for AskKeys<'_> {
    type Error = de::value::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = keys;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is no value"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<T: Object> Shape for T {
    fn wanted() -> impl Display {
        format!("an object such as {}", T::EXAMPLE)
    }

    fn object<'de, A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
        T::deserialize(MapAccessDeserializer::new(CheckedKeys {
            entries,
            known: keys_of::<T>(),
            seen: 0,
        }))
    }
}

/// Refuses an unknown or repeated key. Serde's own refusal would quote all of it.
struct CheckedKeys<A> {
    entries: A,
    known: &'static [&'static str],
    /// One bit for each known key.
    seen: u32,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for CheckedKeys<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let check = |key: &str| match self.known.iter().position(|&known| known == key) {
            None => Err(format!(
                "unknown key {}; the keys are {}",
                quote(key),
                self.known.join(", ")
            )),
            Some(index) if self.seen >> index & 1 == 1 => {
                Err(format!("repeated key {}; give each key once", quote(key)))
            }
            Some(index) => Ok(index),
        };
        let Some(index) = self.entries.next_key_seed(WithText(check))? else {
            return Ok(None);
        };
        self.seen |= 1 << index;
        seed.deserialize(self.known[index].into_deserializer())
            .map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.entries.next_value_seed(seed)
    }
}
