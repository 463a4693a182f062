//! Room on the stack for users' rules, whatever thread they are run from.

/// A script at its limits of nesting and recursion needs this much in an unoptimised build.
#[cfg(not(target_family = "wasm"))]
const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on a stack that is large enough for any script.
///
/// If the thread's own stack is too small, this maps a new one, which costs some microseconds. So call it
/// once for a batch of trials, and not for each.
#[cfg(not(target_family = "wasm"))]
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    // The spare room lets a nested call use the same stack.
    stacker::maybe_grow(STACK_BYTES, 2 * STACK_BYTES, work)
}

/// WebAssembly's stack is fixed when the engine is built.
#[cfg(target_family = "wasm")]
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}
