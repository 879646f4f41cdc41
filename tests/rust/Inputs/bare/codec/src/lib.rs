#![no_std]

pub trait Digest {
    fn digest(&self, text: &[u8]) -> u64;
}

/// Its copies differ in one constant.
pub struct Mixer<const KEY: u64>;

impl<const KEY: u64> Digest for Mixer<KEY> {
    #[inline(never)]
    fn digest(&self, text: &[u8]) -> u64 {
        let (mut low, mut high) = (KEY, 0x9e37_79b9_7f4a_7c15_u64);
        for &byte in text {
            low = (low ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            high = high.rotate_left(23).wrapping_add(low) ^ (high >> 7);
            if high & 1 == 0 {
                low = low.swap_bytes().wrapping_sub(high).wrapping_mul(0x2545_f491_4f6c_dd1d);
            }
        }
        (low ^ high ^ (high >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40
    }
}

#[inline(never)]
pub fn checksum(rounds: u64, buckets: u64) -> u64 {
    let mut sum = 1_u64;
    for round in 0..rounds {
        sum = sum.wrapping_mul(31).wrapping_add((sum ^ round) % buckets);
    }
    sum
}
