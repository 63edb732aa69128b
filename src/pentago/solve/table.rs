//! The transposition table: proofs and estimates under exact keys, shared by every thread.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize, fence};

use crate::pentago::rules::{Stance, Symmetry};

const WAYS: usize = 4;

/// Two words for each way's key, which fill one cache line, and then each way's words.
type Bucket = [AtomicU64; WAYS * 6];

/// What is stored under a key. A missing one reads as zeros.
pub type Words = [u64; 4];

const FIRST_BUCKETS: usize = 512;

/// One new key in this many grows and ages the table for all, so that threads seldom share a counter.
const CHORE_EVERY: usize = 64;

/// A position's identity in 80 bits. It is not a hash: different positions have different keys.
#[derive(Clone, Copy)]
pub struct Key {
    low: u64,
    high: u16,
    pub hash: u64,
}

/// What an entry says of a real position, in the key's top byte. The depth-first search's keys stay
/// under 148 there, so the two never clash.
#[derive(Clone, Copy)]
pub enum Topic {
    /// An estimate of the work of proving that its mover cannot win.
    Cost = 251,
    /// What a short search of it found.
    ShortSearch,
    /// What whole searches have proven of it.
    Bounds,
    /// A best-first search for its mover's win, and for its mover's loss.
    Attack,
    Defence,
}

impl Key {
    /// The key that `stance` shares with its symmetries, and the symmetry that leads to their
    /// canonical form.
    #[inline(always)]
    pub fn of(stance: Stance, topic: Topic) -> (Self, Symmetry) {
        let (Stance { mine, theirs }, symmetry) = stance.canonical_by();
        let marbles = u128::from(mine.0) | u128::from(theirs.0) << 36;
        (Self::new(marbles | (topic as u128) << 72), symmetry)
    }

    /// `bits` are not all zero.
    #[inline(always)]
    pub fn new(bits: u128) -> Self {
        debug_assert!((1..1 << 80).contains(&bits));
        let (low, high) = (bits as u64, (bits >> 64) as u16);
        let folded = low ^ u64::from(high).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(folded) * 0xd6e8_feb8_6659_fd93;
        let hash = product as u64 ^ (product >> 64) as u64;
        Self { low, high, hash }
    }
}

/// The word that guards an entry. From the low end: the top 16 bits of its key, 8 for the
/// logarithm of its work, 8 for the generation of its last write, and a version that is odd during
/// one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Head(u64);

impl Head {
    const VERSION: u64 = 1 << 32;

    fn is_being_written(self) -> bool {
        self.0 & Self::VERSION != 0
    }

    fn work(self) -> u8 {
        (self.0 >> 16) as u8
    }

    fn generation(self) -> u8 {
        (self.0 >> 24) as u8
    }

    fn next(self, high: u16, work: u8, generation: u8) -> Self {
        let version = (self.0 & !(Self::VERSION - 1)).wrapping_add(2 * Self::VERSION);
        Self(version | u64::from(generation) << 24 | u64::from(work) << 16 | u64::from(high))
    }
}

/// One way of a bucket, behind a sequence lock: a reader that overlaps a writer sees a miss, and a
/// writer that overlaps another gives up. So an entry may be lost, but is never torn.
#[derive(Clone, Copy)]
struct Entry<'a>(&'a Bucket, usize);

impl Entry<'_> {
    #[inline(always)]
    fn head(self) -> Head {
        Head(self.0[2 * self.1].load(Acquire))
    }

    #[inline(always)]
    fn low(self) -> u64 {
        self.0[2 * self.1 + 1].load(Relaxed)
    }

    #[inline(always)]
    fn holds(self, head: Head, key: Key) -> bool {
        self.low() == key.low && head.0 as u16 == key.high
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64] {
        &self.0[2 * WAYS + 4 * self.1..][..4]
    }

    /// The words, if they and all else read since `head` belong together.
    #[inline(always)]
    fn read(self, head: Head) -> Option<Words> {
        let stored = std::array::from_fn(|word| self.words()[word].load(Relaxed));
        fence(Acquire);
        (self.head() == head && !head.is_being_written()).then_some(stored)
    }

    /// Does nothing unless the head is still `old`.
    #[inline(always)]
    fn write(self, old: Head, new: Head, low: u64, stored: Words) {
        let (head, locked) = (&self.0[2 * self.1], old.0 | Head::VERSION);
        if old.is_being_written()
            || (head.compare_exchange(old.0, locked, Acquire, Relaxed)).is_err()
        {
            return;
        }
        fence(Release);
        self.0[2 * self.1 + 1].store(low, Relaxed);
        for (word, value) in self.words().iter().zip(stored) {
            word.store(value, Relaxed);
        }
        head.store(new.0, Release);
    }
}

/// A hash table that grows by linear hashing, a few buckets at a time: it never pauses to clear or
/// rehash, and touches only the memory it uses. Once at full size it keeps what is costly and new.
pub struct Table {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    buckets_in_use: AtomicUsize,
    /// Advances whenever there have been as many new keys as buckets.
    generation: AtomicU8,
    new_keys: Mutex<usize>,
}

impl Table {
    pub fn new(mut bytes: usize) -> Self {
        // A smaller table than was asked for is slower, but still right.
        let words: Box<[AtomicU64]> = loop {
            let words = bytes.max(size_of::<Bucket>() + 64) / 8;
            match bytemuck::try_zeroed_slice_box(words) {
                Ok(words) => break words,
                Err(()) => bytes /= 2,
            }
        };
        #[cfg(target_os = "linux")]
        prefer_huge_pages(&words);
        let table = Self {
            start: words.as_ptr().align_offset(64),
            words,
            buckets_in_use: AtomicUsize::new(0),
            generation: AtomicU8::new(0),
            new_keys: Mutex::new(0),
        };
        let first = table.buckets().len().min(FIRST_BUCKETS);
        table.buckets_in_use.store(first, Relaxed);
        table
    }

    /// With exactly so many buckets, wherever in memory it lies. So it always evicts the same
    /// entries.
    pub fn of_buckets(buckets: usize) -> Self {
        Self::new(buckets * size_of::<Bucket>() + 64)
    }

    /// Starts loading what [`Self::get`] will read.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this SSE instruction, and it cannot fault.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Words {
        let found = find(self.bucket(key), key);
        (found.and_then(|(entry, head)| entry.read(head))).unwrap_or_default()
    }

    /// Stores what `revise` makes of the words under `key`, which took so many `nodes` to find.
    #[inline(always)]
    pub fn update(&self, key: Key, nodes: u64, revise: impl FnOnce(Words) -> Words) {
        let (bucket, generation) = (self.bucket(key), self.generation.load(Relaxed));
        let work = nodes.max(1).ilog2() as u8 + 1;
        if let Some((entry, head)) = find(bucket, key) {
            if let Some(stored) = entry.read(head) {
                let new = head.next(key.high, work.max(head.work()), generation);
                entry.write(head, new, key.low, revise(stored));
            }
            return;
        }
        let priority = |entry: &Entry| match entry.head() {
            head if head.work() == 0 => i32::MIN,
            head => {
                i32::from(head.work()) * 2 - i32::from(generation.wrapping_sub(head.generation()))
            }
        };
        let entries = (0..WAYS).map(|way| Entry(bucket, way));
        let entry = entries.min_by_key(priority).unwrap_or(Entry(bucket, 0));
        let (head, stored) = (entry.head(), revise(Words::default()));
        entry.write(head, head.next(key.high, work, generation), key.low, stored);
        if ((key.hash >> 48) as usize).is_multiple_of(CHORE_EVERY) {
            self.grow_and_age();
        }
    }

    /// All that is kept on `topic`.
    pub fn entries(&self, topic: Topic) -> impl Iterator<Item = (Stance, Words)> {
        let buckets = self.buckets()[..self.buckets_in_use.load(Relaxed)].iter();
        let entries = buckets.flat_map(|bucket| (0..WAYS).map(move |way| Entry(bucket, way)));
        entries.filter_map(move |entry| {
            let (head, low) = (entry.head(), entry.low());
            let [theirs, own_topic] = (head.0 as u16).to_le_bytes();
            let stance =
                Stance::from_bits([low & ((1 << 36) - 1), low >> 36 | u64::from(theirs) << 28]);
            Some((stance, entry.read(head)?)).filter(|_| own_topic == topic as u8)
        })
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        self.words[self.start..].as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets()[place(key.hash, self.buckets_in_use.load(Relaxed))]
    }

    #[cold]
    fn grow_and_age(&self) {
        let Ok(mut new_keys) = self.new_keys.try_lock() else {
            return;
        };
        *new_keys += CHORE_EVERY;
        let most = self.buckets().len();
        self.generation.store((*new_keys / most) as u8, Relaxed);
        let in_use = self.buckets_in_use.load(Relaxed);
        for new in in_use..most.min(*new_keys) {
            self.split_into(new);
        }
    }

    /// Starts to use bucket `new`, and moves into it the entries that now belong there.
    fn split_into(&self, new: usize) {
        let buckets = self.buckets();
        for way in 0..WAYS {
            let from = Entry(&buckets[place(new as u64, new)], way);
            let (head, low) = (from.head(), from.low());
            let Some(stored) = from.read(head).filter(|_| head.work() > 0) else {
                continue;
            };
            let key = Key::new(u128::from(head.0 as u16) << 64 | u128::from(low));
            if place(key.hash, new + 1) == new {
                // Nothing reaches the new bucket yet, so its heads are still zero.
                Entry(&buckets[new], way).write(Head(0), head, low, stored);
                from.write(head, head.next(0, 0, 0), 0, stored);
            }
        }
        self.buckets_in_use.store(new + 1, Relaxed);
    }
}

#[inline(always)]
fn find(bucket: &Bucket, key: Key) -> Option<(Entry<'_>, Head)> {
    let mut entries = (0..WAYS).map(|way| (Entry(bucket, way), Entry(bucket, way).head()));
    entries.find(|&(entry, head)| entry.holds(head, key))
}

#[inline(always)]
fn place(hash: u64, buckets: usize) -> usize {
    let mask = buckets.next_power_of_two() - 1;
    let place = hash as usize & mask;
    if place < buckets {
        place
    } else {
        place & mask >> 1
    }
}

/// Probes land anywhere in the table, so with small pages most of them would miss the TLB too.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(words: &[AtomicU64]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = words.as_ptr().cast::<u8>().cast_mut();
    // The start keeps small pages, so that an easy position does not clear a huge one.
    let skipped = start.align_offset(HUGE_PAGE) + HUGE_PAGE;
    if let Some(length) = size_of_val(words).checked_sub(skipped) {
        // SAFETY: the range lies within the allocation, and this advice changes no data.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words_of(bits: u64) -> Words {
        [1, 3, 5, 7].map(|factor| bits.wrapping_mul(factor))
    }

    #[test]
    fn a_growing_table_keeps_nearly_everything() {
        let table = Table::new(16 << 20);
        let key = |bits: u64| Key::new(u128::from(bits) << 60 | 1);
        for bits in 1..=20_000 {
            table.update(key(bits), 1, |_| words_of(bits));
        }
        let kept = (1..=20_000).filter(|&bits| table.get(key(bits)) == words_of(bits));
        let kept = kept.count();
        assert!(kept > 19_000, "only {kept} are left");
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_torn_entry() {
        let table = &Table::new(0);
        let fight = |seed| {
            let (mut rng, mut hits) = (fastrand::Rng::with_seed(seed), 0);
            for _ in 0..200_000 {
                let [written, read] = [rng.u64(1..9), rng.u64(1..9)];
                table.update(Key::new(written.into()), 1, |_| words_of(written));
                let stored = table.get(Key::new(read.into()));
                assert!(stored == [0; 4] || stored == words_of(read));
                hits += usize::from(stored != [0; 4]);
            }
            assert!(hits > 0);
        };
        std::thread::scope(|scope| {
            for seed in 0..4 {
                scope.spawn(move || fight(seed));
            }
        });
    }
}
