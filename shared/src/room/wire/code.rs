//! The two random strings: a room's code and a member's token.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::refusal::{Reason, Refusal};
use crate::Random;

/// A code has no 0, O, 1, I, L or U, which are easily taken for one another or for V.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
/// New codes leave these out, which leaves some 240 million. A code that has one is still read.
const VOWELS: &[u8] = b"AEY34";
const RUDE: &str = "WTF STF FFS FCK FVC FVK FKN FKR FGT SHT 5HT CNT CVN CVM DCK PSS P55 KKK NGR NGG \
    N9R N99 SXX XXX BTCH TWT WNK JZZ DMN BDSM PRN RTRD 666 69 88";
const CODE_LENGTH: usize = 6;
/// The first letter of a room that a peer hosts. So no peer can register the code of a relay's room.
const PEER: u8 = b'P';

/// Names a room. Parsing ignores case, spaces and dashes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; CODE_LENGTH]);

impl RoomCode {
    pub(crate) fn draw(random: &mut Random, on_device: bool) -> Self {
        loop {
            let code = Self(
                [(); CODE_LENGTH].map(|()| ALPHABET[random.below(ALPHABET.len() as u32) as usize]),
            );
            if code.is_on_device() == on_device && !code.could_spell_a_word() {
                return code;
            }
        }
    }

    /// Words need vowels, or digits that read as vowels. What is rude without any is listed.
    fn could_spell_a_word(self) -> bool {
        let has = |part: &str| self.0.windows(part.len()).any(|window| window == part.as_bytes());
        self.0.iter().any(|letter| VOWELS.contains(letter)) || RUDE.split(' ').any(has)
    }

    /// Whether a player's own device hosts the room, and not a relay.
    pub fn is_on_device(self) -> bool {
        self.0[0] == PEER
    }
}

impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let kept = typed.chars().filter(|&c| !c.is_whitespace() && c != '-');
        let code: String = kept.map(|c| c.to_ascii_uppercase()).collect();
        if let Some(odd) = code.chars().find(|&c| !ALPHABET.iter().any(|&known| c == known.into()))
        {
            let odd = if odd.is_control() { char::REPLACEMENT_CHARACTER } else { odd };
            return Err(Reason::BadCode
                .because(format!("Room codes never contain “{odd}”. Check the code.")));
        }
        let wrong_length =
            |_| Reason::BadCode.because("A room code has 6 letters and digits. Check the code.");
        code.as_bytes().try_into().map(Self).map_err(wrong_length)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self, Refusal> {
        typed.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

/// The secret that holds a member's place in a room. `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub(crate) fn draw(random: &mut Random) -> Self {
        Self(format!("{:016x}{:016x}", random.draw(), random.draw()))
    }

    /// What a host keeps in place of the token: the first 128 bits of its SHA-256, in hex.
    pub(crate) fn hashed(&self) -> String {
        Sha256::digest(&self.0)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The secret itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Token {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let token = typed.trim().to_ascii_lowercase();
        match token.len() == 32 && token.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            true => Ok(Self(token)),
            false => {
                Err(Reason::UnknownToken.because("A token has 32 hex digits. Check the token."))
            }
        }
    }
}

impl TryFrom<String> for Token {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self, Refusal> {
        typed.parse()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_code_spells_nothing_and_an_old_one_that_does_is_still_read() {
        for rude in ["AFCWTF", "BFCWTF", "2FCK2B", "SEXYBB", "5H3B4G", "B2KKK7"] {
            assert!(rude.parse::<RoomCode>().unwrap().could_spell_a_word(), "{rude}");
        }
        let mut random = Random::seeded(1);
        let mut codes = (0..20_000).map(|count| RoomCode::draw(&mut random, count % 100 == 0));
        assert!(codes.all(|code| !code.could_spell_a_word()));
    }
}
