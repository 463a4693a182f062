//! Sorting by a function of the author's. Rhai's own would hide any error in it, and leave the list unsorted.

use rhai::{Array, Dynamic, FnPtr, Module, NativeCallContext};

use super::guard::{Ran, halt};
use crate::input::Error;

/// By binary insertion, which is stable, and ends whatever the function says.
fn sorted(context: &NativeCallContext, list: Array, order: &FnPtr) -> Ran<Array> {
    let mut sorted = Array::with_capacity(list.len());
    for item in list {
        let mut span = 0..sorted.len();
        while !span.is_empty() {
            let middle = span.start.midpoint(span.end);
            let answer: Dynamic =
                order.call_within_context(context, (item.clone(), sorted[middle].clone()))?;
            let is_first =
                answer.as_bool().or(answer.as_int().map(|n| n < 0)).or(answer.as_float().map(|n| n < 0.0));
            let unclear = |_| {
                halt(Error::new("this order gives no number").hint("write sort(|a, b| a.speed - b.speed)"))
            };
            if is_first.map_err(unclear)? { span.end = middle } else { span.start = middle + 1 }
        }
        sorted.insert(span.start, item);
    }
    Ok(sorted)
}

pub fn register(module: &mut Module) {
    for name in ["sort", "sort_by"] {
        module.set_native_fn(name, |context: NativeCallContext, list: &mut Array, order: FnPtr| {
            sorted(&context, list.clone(), &order).map(|sorted| *list = sorted)
        });
    }
    for name in ["order", "order_by"] {
        module.set_native_fn(name, |context: NativeCallContext, list: Array, order: FnPtr| {
            sorted(&context, list, &order)
        });
    }
    module.set_native_fn("dedup", |_: &mut Array, _: FnPtr| -> Ran<()> {
        Err(halt(Error::new("`dedup` takes no function here").hint("go through the list with `for`")))
    });
}
