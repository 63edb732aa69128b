//! What has been proven, kept under exact keys, so that an entry stays true for ever.

use super::request::Proven;

const WAYS: usize = 4;
const KEY_BITS: u32 = 80;

/// A position's identity in 80 bits. It is not a hash: different positions have different keys.
#[derive(Clone, Copy)]
pub struct Key {
    bits: u128,
    hash: u64,
}

impl Key {
    #[inline(always)]
    pub fn new(bits: u128) -> Self {
        Self {
            bits,
            hash: hash(bits),
        }
    }
}

#[inline(always)]
fn hash(bits: u128) -> u64 {
    let folded = bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = u128::from(folded) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}

/// A key, with the nodes its proofs took and the search that last wrote it above. Zero is free.
#[derive(Clone, Copy, Default)]
struct Tag(u128);

impl Tag {
    fn new(key: u128, cost: u32, epoch: u16) -> Self {
        Self(key | u128::from(cost) << KEY_BITS | u128::from(epoch) << (KEY_BITS + 32))
    }

    fn key(self) -> u128 {
        self.0 & ((1 << KEY_BITS) - 1)
    }

    fn cost(self) -> u32 {
        (self.0 >> KEY_BITS) as u32
    }

    fn epoch(self) -> u16 {
        (self.0 >> (KEY_BITS + 32)) as u16
    }
}

/// The tags share a cache line, so a miss reads nothing else.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    tags: [Tag; WAYS],
    proven: [Proven; WAYS],
}

/// A hash table that grows by linear hashing, a bucket at a time: it never pauses to clear or
/// rehash, and touches only the memory it uses. Once at full size it keeps the costliest proofs.
pub struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    entries: usize,
    epoch: u16,
}

impl Table {
    pub fn new(mut bytes: usize) -> Self {
        let mut buckets = Vec::new();
        // A smaller table than was asked for is slower, but still right.
        while buckets
            .try_reserve_exact(bytes / size_of::<Bucket>())
            .is_err()
        {
            bytes /= 2;
        }
        let most_buckets = buckets.capacity().max(1);
        #[cfg(target_os = "linux")]
        prefer_huge_pages(&mut buckets);
        buckets.push(Bucket::default());
        Self {
            buckets,
            most_buckets,
            entries: 0,
            epoch: 0,
        }
    }

    /// Makes what earlier searches stored the first to be overwritten.
    pub fn start_search(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// Starts loading what [`Self::get`] will read.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let bucket = &self.buckets[self.place(key.hash)];
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this SSE instruction, and it cannot fault.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket.tags[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Proven {
        let bucket = &self.buckets[self.place(key.hash)];
        let way = bucket.tags.iter().position(|tag| tag.key() == key.bits);
        way.map_or_else(Proven::default, |way| bucket.proven[way])
    }

    /// Adds `proven`, which took `cost` nodes, to what is known of `key`.
    #[inline(always)]
    pub fn add(&mut self, key: Key, proven: Proven, cost: u64) {
        let (place, epoch) = (self.place(key.hash), self.epoch);
        let Bucket {
            tags,
            proven: known,
        } = &mut self.buckets[place];
        let cost = u32::try_from(cost).unwrap_or(u32::MAX);
        if let Some(way) = tags.iter().position(|tag| tag.key() == key.bits) {
            tags[way] = Tag::new(key.bits, tags[way].cost().saturating_add(cost), epoch);
            known[way].add(proven);
            return;
        }
        let worth = |tag: Tag| u64::from(tag.epoch() == epoch) << 32 | u64::from(tag.cost());
        let way = (0..WAYS).min_by_key(|&way| worth(tags[way])).unwrap_or(0);
        self.entries += usize::from(tags[way].0 == 0);
        (tags[way], known[way]) = (Tag::new(key.bits, cost, epoch), proven);
        if self.entries > self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> usize {
        let mask = self.buckets.len().next_power_of_two() - 1;
        let place = hash as usize & mask;
        if place < self.buckets.len() {
            place
        } else {
            place & mask >> 1
        }
    }

    /// Adds a bucket, and moves into it the entries that now belong there.
    fn grow(&mut self) {
        let new = self.buckets.len();
        let old = self.place(new as u64);
        self.buckets.push(self.buckets[old]);
        for way in 0..WAYS {
            let stays = self.place(hash(self.buckets[old].tags[way].key())) == old;
            self.buckets[if stays { new } else { old }].tags[way] = Tag::default();
        }
    }
}

/// Probes land anywhere in the table, so with small pages most of them would miss the TLB too.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(buckets: &mut Vec<Bucket>) {
    const HUGE_PAGE: usize = 2 << 20;
    let memory = buckets.spare_capacity_mut();
    let bytes = size_of_val(memory);
    let start = memory.as_mut_ptr().cast::<u8>();
    // The start keeps small pages, so that an easy position does not clear a huge one.
    let skipped = start.align_offset(HUGE_PAGE) + HUGE_PAGE;
    if let Some(length) = bytes.checked_sub(skipped) {
        // SAFETY: the range lies within the vector's allocation, and this advice changes no data.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
