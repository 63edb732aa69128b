//! A quick reader for the JSON that programs usually send: no escapes in strings,
//! and no numbers but short runs of digits.
//!
//! It reads a board several times as fast as serde_json, because all of it
//! inlines. It gives up at anything else, right or wrong, and serde_json then
//! reads the text afresh, so it decides nothing about what is accepted.

use std::fmt::Display;
use std::marker::PhantomData;
use std::mem;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// `None` if `text` is not plain JSON or not a `T`.
pub fn read<'de, T: Deserialize<'de>>(text: &'de str) -> Option<T> {
    let mut reader = Reader { text, index: 0 };
    let value = T::deserialize(&mut reader).ok()?;
    reader.peek().is_none().then_some(value)
}

#[derive(Debug, thiserror::Error)]
#[error("not plain JSON of the wanted shape")]
struct GaveUp;

impl de::Error for GaveUp {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

struct Reader<'de> {
    text: &'de str,
    index: usize,
}

/// The inside of an array or object.
struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    started: bool,
}

impl<'de> Reader<'de> {
    #[inline(always)]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.index).copied()
    }

    /// Moves to the next byte that is not white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte()? {
                byte if byte > b' ' => return Some(byte),
                b' ' | b'\n' | b'\r' | b'\t' => self.index += 1,
                control => return Some(control),
            }
        }
    }

    #[inline(always)]
    fn skip(&mut self, wanted: u8) -> Result<(), GaveUp> {
        if self.byte() != Some(wanted) && self.peek() != Some(wanted) {
            return Err(GaveUp);
        }
        self.index += 1;
        Ok(())
    }

    fn word(&mut self, word: &str) -> Result<(), GaveUp> {
        word.bytes().try_for_each(|letter| {
            self.byte().filter(|&byte| byte == letter).ok_or(GaveUp)?;
            self.index += 1;
            Ok(())
        })
    }

    /// A fraction, an exponent or a digit after a leading zero is left unread,
    /// and fails as the next token.
    #[inline(always)]
    fn integer(&mut self, first_digit: u8) -> Result<u64, GaveUp> {
        let mut value = u32::from(first_digit - b'0');
        self.index += 1;
        while let Some(digit @ b'0'..=b'9') = self.byte()
            && value != 0
        {
            value = value
                .checked_mul(10)
                .and_then(|tens| tens.checked_add((digit - b'0').into()))
                .ok_or(GaveUp)?;
            self.index += 1;
        }
        Ok(value.into())
    }

    fn string(&mut self) -> Result<&'de str, GaveUp> {
        let rest = &self.text[self.index + 1..];
        let string = &rest[..memchr::memchr2(b'"', b'\\', rest.as_bytes()).ok_or(GaveUp)?];
        self.index += 1 + string.len();
        self.skip(b'"')?;
        // With no early exit, the compiler checks a whole vector of bytes at a time.
        let has_no_controls = string.bytes().fold(u8::MAX, u8::min) >= b' ';
        has_no_controls.then_some(string).ok_or(GaveUp)
    }

    #[inline(always)]
    fn enter(&mut self) -> Items<'_, 'de> {
        self.index += 1;
        Items {
            reader: self,
            started: false,
        }
    }
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = GaveUp;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, GaveUp> {
        let first = self.peek().ok_or(GaveUp)?;
        if first.is_ascii_digit() {
            return visitor.visit_u64(self.integer(first)?);
        }
        let (value, end) = match first {
            b'[' => (visitor.visit_seq(self.enter())?, b']'),
            b'{' => (visitor.visit_map(self.enter())?, b'}'),
            b'"' => return visitor.visit_borrowed_str(self.string()?),
            b't' => return self.word("true").and_then(|()| visitor.visit_bool(true)),
            _ => return self.word("false").and_then(|()| visitor.visit_bool(false)),
        };
        self.skip(end).map(|()| value)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, GaveUp> {
        match self.peek() {
            Some(b'n') => self.word("null").and_then(|()| visitor.visit_none()),
            _ => visitor.visit_some(self),
        }
    }

    /// Only surplus values are ignored, and they could nest without limit.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, GaveUp> {
        Err(GaveUp)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier
    }
}

impl Items<'_, '_> {
    /// Moves past the comma before the next item, if there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        match mem::replace(&mut self.started, true) {
            true => self.reader.skip(b',').is_ok(),
            false => !matches!(self.reader.peek(), Some(b']' | b'}')),
        }
    }
}

impl<'de> SeqAccess<'de> for Items<'_, 'de> {
    type Error = GaveUp;

    #[inline(always)]
    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, GaveUp> {
        if self.advance() {
            seed.deserialize(&mut *self.reader).map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, GaveUp> {
        self.next_element_seed(PhantomData)
    }
}

impl<'de> MapAccess<'de> for Items<'_, 'de> {
    type Error = GaveUp;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, GaveUp> {
        if !self.advance() {
            return Ok(None);
        }
        self.reader
            .peek()
            .filter(|&first| first == b'"')
            .ok_or(GaveUp)?;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, GaveUp> {
        self.reader.skip(b':')?;
        seed.deserialize(&mut *self.reader)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn whatever_it_reads_serde_json_reads_the_same() {
        let original = "{\"a\": [[0,12] ,[], 4294967295],\r\n\t\"é \":{\"b\":true,\"c\":{}},\"\":[false,\"I.\"]} ";
        assert_eq!(read::<Value>(original), serde_json::from_str(original).ok());
        assert!(read::<Value>(original).is_some());

        let pieces: Vec<char> = "{}[]\",:019.e-\\ \n\0\u{c}étn".chars().collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut text: Vec<char> = original.chars().collect();
            for _ in 0..rng.u8(1..4) {
                let index = rng.usize(..text.len());
                let replacement = rng.bool().then(|| pieces[rng.usize(..pieces.len())]);
                text.splice(index..index + rng.usize(..2), replacement);
            }
            let text = String::from_iter(text);
            if let Some(value) = read::<Value>(&text) {
                assert_eq!(serde_json::from_str(&text).ok(), Some(value), "{text:?}");
            }
        }
    }
}
