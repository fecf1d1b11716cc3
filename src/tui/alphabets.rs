//! Where other alphabets lie on the keyboard, so that keys work without a change of layout.
//!
//! Most terminals send only the letter, and crossterm drops the Latin key that the rest send with it.

const LATIN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";

/// Each standard layout, key for key with the above. A space is a key that gives no letter of its own.
const LAYOUTS: [&str; 7] = [
    "йцукенгшщзхъфывапролджэячсмитьбю ", // Russian
    "           ї і        є          ", // Ukrainian, where it differs
    "        ў                        ", // Belarusian, likewise
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ   ", // Greek
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ ", // Hebrew
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ",  // Arabic
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ",       // Thai
];

/// The Latin character on the same key as a lower-case letter.
pub fn latin_twin(letter: char) -> Option<char> {
    let mut keys = LAYOUTS.iter().flat_map(|layout| layout.chars().zip(LATIN.chars()));
    keys.find(|&(own, _)| own == letter && own != ' ').map(|(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_a_place_for_each_key() {
        assert_eq!(LAYOUTS.map(|layout| layout.chars().count()), [LATIN.len(); LAYOUTS.len()]);
        assert_eq!(['с', 'ψ', 'ב', 'ؤ', 'แ'].map(latin_twin), [Some('c'); 5]);
        assert_eq!(['і', 'ў', ' ', 'é'].map(latin_twin), [Some('s'), Some('o'), None, None]);
    }
}
