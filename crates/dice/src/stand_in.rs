//! Reading a die that the table lacks from dice that it has (F2). A face that the real die cannot show gives `None`.

/// Odd is 1 and even is 2, on any die.
pub fn d2_from_any(face: i32) -> i32 {
    2 - face.rem_euclid(2)
}

/// Half the d6, rounded up.
pub fn d3_from_d6(face: i32) -> Option<i32> {
    (1..=6).contains(&face).then(|| (face + 1) / 2)
}

/// Tens, then units; two zeros are 100. A d10 marks its zero as 0 or as 10, so both are taken.
pub fn d100_from_d10s(tens: i32, units: i32) -> Option<i32> {
    let digit = |face: i32| (0..=10).contains(&face).then_some(face % 10);
    let number = digit(tens)? * 10 + digit(units)?;
    Some(if number == 0 { 100 } else { number })
}
