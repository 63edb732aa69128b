//! The folder that training goes on from. Its files are little-endian numbers.
//!
//! Each is written whole or not at all, and `state` last, so a kill loses one round at most.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use winning_moves::pentago::guide::Parameters;

use crate::learner::Learner;
use crate::lesson::Lesson;

pub struct Store(PathBuf);

impl Store {
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder).map(|()| Self(folder))
    }

    /// Puts the saved parameters into `learners`, and returns how many rounds are done.
    pub fn resume(&self, learners: &mut [Learner]) -> io::Result<usize> {
        if !self.0.join("state").try_exists()? {
            return Ok(0);
        }
        let numbers = learners
            .iter()
            .map(|it| 2 * it.parameters.len())
            .sum::<usize>();
        let words = self.read("state", 1 + numbers)?;
        let places =
            (learners.iter_mut()).flat_map(|it| it.parameters.iter_mut().chain(&mut it.average));
        for (place, &word) in places.zip(&words[1..]) {
            *place = f32::from_bits(word);
        }
        Ok(words[0] as usize)
    }

    pub fn lessons(&self, round: usize, count: usize) -> io::Result<Vec<Lesson>> {
        let words = self.read(&format!("lessons-{round}"), count * Lesson::WORDS)?;
        Ok(words.as_chunks().0.iter().map(Lesson::from_words).collect())
    }

    pub fn save(
        &self,
        round: usize,
        lessons: &[Lesson],
        learners: &[Learner],
        weights: &Parameters,
    ) -> io::Result<()> {
        let words = lessons.iter().flat_map(Lesson::words);
        self.write(&format!("lessons-{round}"), &bytes(words))?;
        self.write("weights.bin", &weights.to_bytes())?;
        let numbers = (learners.iter()).flat_map(|it| it.parameters.iter().chain(&it.average));
        let words = [round as u32 + 1]
            .into_iter()
            .chain(numbers.map(|it| it.to_bits()));
        self.write("state", &bytes(words))
    }

    fn read(&self, name: &str, words: usize) -> io::Result<Vec<u32>> {
        let path = self.0.join(name);
        let failure = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
        let bytes = fs::read(&path).map_err(|error| failure(error.to_string()))?;
        if bytes.len() != 4 * words {
            return Err(failure(format!(
                "has {} bytes, not {}",
                bytes.len(),
                4 * words
            )));
        }
        Ok((bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it))).collect())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let unfinished = self.0.join("unfinished");
        let mut file = File::create(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(unfinished, self.0.join(name))
    }
}

fn bytes(words: impl Iterator<Item = u32>) -> Vec<u8> {
    words.flat_map(u32::to_le_bytes).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use winning_moves::pentago::guide::Outlook;
    use winning_moves::pentago::{Stance, Step};

    use super::*;

    #[test]
    fn a_run_resumes_from_its_last_whole_round_and_refuses_a_damaged_file() {
        let folder = std::env::temp_dir().join(format!("train-{}", std::process::id()));
        let store = Store::open(folder.clone()).unwrap();
        let [saved, mut resumed] = [1, 2].map(|seed| [Learner::new(&mut Rng::with_seed(seed))]);
        assert_eq!(store.resume(&mut resumed).unwrap(), 0);

        let (best, rivals) = ([(Step(7), 1.0)], [Step(7), Step(40)].into_iter());
        let lesson = Lesson::new(Stance::from_bits([1, 2]), Outlook::WON, &best, rivals);
        store
            .save(0, &[lesson], &saved, &Parameters::built_in())
            .unwrap();
        // As a kill in the next round would leave them.
        fs::write(folder.join("lessons-1"), "whole, but of no saved state").unwrap();
        fs::write(folder.join("unfinished"), "half a sta").unwrap();
        assert_eq!(store.resume(&mut resumed).unwrap(), 1);
        assert!(resumed[0].parameters == saved[0].parameters);
        assert!(store.lessons(0, 1).unwrap()[0].words().eq(lesson.words()));

        fs::write(folder.join("state"), "").unwrap();
        assert!(store.resume(&mut resumed).is_err() && store.lessons(0, 2).is_err());
        fs::remove_dir_all(folder).unwrap();
    }
}
