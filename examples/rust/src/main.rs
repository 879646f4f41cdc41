//! Usage: ledger ROUNDS BUCKETS
//!
//! Keeps accounts of several number types, one thread for each. The copies of the generic code are
//! alike, which suits merging, and every round divides by BUCKETS, which suits specialization.
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, process, thread};

static CLOSED: AtomicU64 = AtomicU64::new(0);

/// Is counted when it closes, also if a panic closes it.
struct Transaction(u64);

impl Drop for Transaction {
    fn drop(&mut self) {
        CLOSED.fetch_add(self.0, Ordering::Relaxed);
    }
}

trait Account: Send {
    fn deposit(&mut self, amount: u64);
    fn statement(&self) -> String;
}

/// Refuses a balance above LIMIT.
struct Limited<T, const LIMIT: u64> {
    history: Vec<T>,
}

impl<T, const LIMIT: u64> Account for Limited<T, LIMIT>
where
    T: Copy + Send + Into<u64> + TryFrom<u64>,
{
    fn deposit(&mut self, amount: u64) {
        let _transaction = Transaction(LIMIT);
        let balance = self.history.last().map_or(0, |&last| last.into()) + amount;
        match T::try_from(balance) {
            Ok(entry) if balance <= LIMIT => self.history.push(entry),
            _ => panic!("{balance} is over the limit of {LIMIT}"),
        }
    }

    fn statement(&self) -> String {
        let sum: u64 = self.history.iter().map(|&entry| entry.into()).sum();
        format!("{} deposits, sum {sum}", self.history.len())
    }
}

fn open<T, const LIMIT: u64>() -> Box<dyn Account>
where
    T: Copy + Send + Into<u64> + TryFrom<u64> + 'static,
{
    Box::new(Limited::<T, LIMIT> {
        history: Vec::new(),
    })
}

fn fill(mut account: Box<dyn Account>) -> String {
    let refusal = panic::catch_unwind(AssertUnwindSafe(|| (1..).for_each(|n| account.deposit(n))));
    let reason = refusal.unwrap_err().downcast::<String>().unwrap();
    format!("{}; {reason}", account.statement())
}

#[inline(never)]
fn checksum(rounds: u64, buckets: u64) -> u64 {
    (0..rounds).fold(1, |sum: u64, round| {
        sum.wrapping_mul(31).wrapping_add((sum ^ round) % buckets)
    })
}

fn main() {
    let numbers: Option<Vec<u64>> = env::args().skip(1).map(|word| word.parse().ok()).collect();
    let Some(&[rounds, buckets @ 1..=u64::MAX]) = numbers.as_deref() else {
        eprintln!("usage: ledger ROUNDS BUCKETS");
        process::exit(2);
    };
    panic::set_hook(Box::new(|_| ()));
    let accounts = [
        open::<u8, 200>(),
        open::<u16, 3000>(),
        open::<u32, 50000>(),
        open::<u32, 70000>(),
        open::<u64, 900000>(),
    ];
    for worker in accounts.map(|account| thread::spawn(|| fill(account))) {
        println!("{}", worker.join().unwrap());
    }
    println!("closed {}", CLOSED.load(Ordering::Relaxed));
    println!("checksum {}", checksum(rounds, buckets));
}
