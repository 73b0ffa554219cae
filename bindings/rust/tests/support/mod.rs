//! Reads the file of cases that `PAIRWARP_CASES` names. ../check/README.md has the format.

pub type Column = Vec<Vec<u8>>;

pub struct Case {
    pub call: String,
    pub subject: String,
    pub expected: Column,
    pub columns: Vec<Column>,
}

fn column(field: &str) -> Column {
    let byte = |row: &str, at| u8::from_str_radix(&row[at..at + 2], 16).unwrap();
    let bytes = |row: &str| (0..row.len()).step_by(2).map(|at| byte(row, at)).collect();
    field.split_terminator(',').map(bytes).collect()
}

pub fn cases() -> impl Iterator<Item = Case> {
    use std::io::BufRead;
    let path = std::env::var("PAIRWARP_CASES").expect("run these tests with make bindings-check");
    std::io::BufReader::new(std::fs::File::open(path).unwrap()).lines().map(|line| {
        let line = line.unwrap();
        let fields: Vec<_> = line.split(' ').collect();
        Case {
            call: fields[0].into(),
            subject: fields[1].into(),
            expected: column(fields[2]),
            columns: fields[3..].iter().copied().map(column).collect(),
        }
    })
}
