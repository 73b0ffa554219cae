//! The format of a case.

pub type Bytes = Vec<u8>;
pub type Column = Vec<Bytes>;

pub fn print(call: &str, subject: &str, expected: &Column, columns: &[&Column]) {
    print!("{call} {subject}");
    for column in [&expected].into_iter().chain(columns) {
        print!(" ");
        for row in *column {
            row.iter().for_each(|byte| print!("{byte:02x}"));
            print!(",");
        }
    }
    println!();
}

/// Panics unless some rows are valid and some are not, as a case could otherwise miss a fault.
pub fn verdicts(valid: impl Iterator<Item = bool>) -> Column {
    let column: Column = valid.map(|row| vec![row.into()]).collect();
    assert!(column.contains(&vec![0]) && column.contains(&vec![1]));
    column
}

pub fn numbers(values: impl Iterator<Item = usize>) -> Column {
    values.map(|value| (value as u64).to_be_bytes().into()).collect()
}

pub fn sizes(lists: &[Column]) -> Column {
    numbers(lists.iter().map(Vec::len))
}

pub fn scalar(value: u64) -> Bytes {
    [&[0; 24][..], &value.to_be_bytes()].concat()
}
