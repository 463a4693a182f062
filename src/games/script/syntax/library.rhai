// Functions of lists that take a function, `f`. Each is written out in the place of its call, with the script's
// function in the place of `f`. That is given only as many of the arguments as it takes.

fn map(list, f) {
    check_list(list);
    let mapped = [];
    for (item, i) in list { mapped.push(f(item, i)); }
    mapped
}

fn filter(list, f) {
    check_list(list);
    let kept = [];
    for (item, i) in list { if f(item, i) { kept.push(item); } }
    kept
}

fn reduce(list, f, so_far) {
    check_list(list);
    for (item, i) in list { so_far = f(so_far, item, i); }
    so_far
}

fn reduce(list, f) {
    check_list(list);
    let so_far = ();
    for (item, i) in list { so_far = f(so_far, item, i); }
    so_far
}

fn some(list, f) {
    check_list(list);
    for (item, i) in list { if f(item, i) { return true; } }
    false
}

fn all(list, f) {
    check_list(list);
    for (item, i) in list { if f(item, i) { } else { return false; } }
    true
}

fn find(list, f) {
    check_list(list);
    for (item, i) in list { if f(item, i) { return item; } }
}

fn index_of(list, f) {
    check_list(list);
    for (item, i) in list { if f(item, i) { return i; } }
    -1
}

// By binary insertion, which is stable, and ends whatever the function says.
fn order(list, f) {
    check_list(list);
    let sorted = [];
    for item in list {
        let low = 0;
        let high = sorted.len();
        while low < high {
            let middle = round_down((low + high) / 2);
            if goes_first(f(item, sorted[middle])) { high = middle; } else { low = middle + 1; }
        }
        sorted.insert(low, item);
    }
    sorted
}

// A solve runs these in place of `total` and `order`, for a list of dice that were rolled one by one. Taking an item
// at a time merges the ways in which those so far can fall.

fn total_by_item(list) {
    let sum = 0;
    for item in list.values() { sum = total([sum, item]); }
    sum
}

fn order_by_item(list) {
    check_list(list);
    let sorted = [];
    for item in list { sorted = (sorted + [item]).order(); }
    sorted
}
