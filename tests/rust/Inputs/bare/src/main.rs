//! Usage: bare ROUNDS BUCKETS. Without the standard library, it links in a moment.
#![no_std]
#![no_main]

use codec::{checksum, Digest, Mixer};
use core::ffi::{c_char, c_int, CStr};

#[link(name = "c")]
extern "C" {
    fn abort() -> !;
    fn atoll(text: *const c_char) -> i64;
    fn printf(format: *const c_char, ...) -> c_int;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { abort() }
}

/// Nothing unwinds, but `core` comes compiled with landing pads.
#[no_mangle]
extern "C" fn rust_eh_personality() {}

#[no_mangle]
unsafe extern "C" fn main(_: c_int, words: *const *const c_char) -> c_int {
    let (rounds, buckets) = (*words.add(1), *words.add(2));
    let text = CStr::from_ptr(rounds).to_bytes();
    printf(
        c"%lu %lu %lu %lu %lu\n".as_ptr(),
        Mixer::<3>.digest(text),
        Mixer::<50>.digest(text),
        Mixer::<700>.digest(text),
        Mixer::<9000>.digest(text),
        checksum(atoll(rounds) as u64, atoll(buckets) as u64),
    );
    0
}
