//! The commands that are typed after a slash.

use anyhow::{Context, Result, bail};
use stringphone_shared::games::{Level, Options};
use stringphone_shared::room::{Command, Member, Proposal, Snapshot, TimeControl};

pub const HELP: &str = "\
Type a move on a line of its own, or a command.
  anyone:     /say TEXT, /name NAME, /quit
  players:    /draw, /takeback, /accept, /decline, /resign, /rematch, /claim,
              /back takes over from the computer after missed turns
  spectators: /next asks for a seat, or gives it up
  the opener: /start, /computer [easy|medium|hard], /remove NAME, /readmit NAME,
              /admit NAME and /refuse NAME answer a newcomer who knocks,
              /end closes a web game, /seat NAME,
              /propose GAME [M+S] [OPTION=VALUE] asks the players,
              /lock, /unlock, /opener NAME, /limit SECONDS|off, /reset clears the score";

/// `word` is in lower case, and `rest` is what follows it.
pub fn parse(word: &str, rest: &str, room: &Snapshot) -> Result<Command> {
    let is_named = |name: &str| name.to_lowercase() == rest.to_lowercase();
    let named = |members: &[Member]| {
        only(members.iter().filter(|member| is_named(&member.name)).map(|member| member.id))
    };
    let knock =
        || only(room.knocks.iter().filter(|knock| is_named(&knock.name)).map(|knock| knock.id));
    Ok(match word {
        "/say" => Command::Say { text: rest.into() },
        "/name" => Command::Rename { name: rest.into() },
        "/resign" => Command::Resign,
        "/end" => Command::End,
        "/rematch" => Command::Rematch,
        "/lock" => Command::Lock,
        "/unlock" => Command::Unlock,
        "/opener" => Command::MakeOpener { member: named(&room.members)? },
        "/limit" if rest.is_empty() || rest.eq_ignore_ascii_case("off") => {
            Command::LimitTurns { seconds: None }
        }
        "/limit" => Command::LimitTurns {
            seconds: Some(
                rest.trim_end_matches(['s', 'S', ' '])
                    .parse()
                    .context("Give the seconds for a turn, or off")?,
            ),
        },
        "/reset" => Command::ResetScore,
        "/back" => Command::Return,
        "/claim" => Command::Claim,
        "/start" => Command::Start,
        "/draw" => Command::Offer { what: Proposal::Draw },
        "/takeback" => Command::Offer { what: Proposal::Takeback },
        "/accept" => Command::Accept {
            what: room.current.offer.context("There is no offer to accept.")?.what,
        },
        "/decline" => Command::Decline,
        "/next" => Command::Queue { wanted: !room.queue.contains(&room.you) },
        "/propose" => {
            let (mut game, mut control, mut options) = (String::new(), None, Options::default());
            for word in rest.split_whitespace() {
                match word.split_once('=') {
                    Some((name, value)) => options = options.with(name, value),
                    None if word.contains('+') => control = clock(word)?,
                    None => game += word,
                }
            }
            Command::Propose { game, seats: None, clock: control, options }
        }
        "/computer" if rest.is_empty() => Command::AddComputer { level: Level::default() },
        "/computer" => Command::AddComputer {
            level: serde_json::from_value(rest.to_lowercase().into())
                .context("The levels are easy, medium and hard")?,
        },
        "/remove" => Command::Remove { member: named(&room.members)? },
        "/readmit" => Command::Readmit { member: named(&room.removed)? },
        "/admit" => Command::Admit { knock: knock()? },
        "/refuse" => Command::Refuse { knock: knock()? },
        "/seat" => {
            let overdue = room.players().find(|(_, player)| player.overdue);
            let (seat, _) = overdue.context("No player has been away for long enough.")?;
            Command::GiveSeat { seat, member: named(&room.members)? }
        }
        _ => bail!(HELP),
    })
}

/// The commands that the host would act on now, as they are typed.
pub fn available(room: &Snapshot) -> Vec<String> {
    let words = "/accept /decline /claim /draw /takeback /resign /rematch /next /start /end /computer /propose /say /name /lock /unlock /limit /reset /back";
    let plain = words.split(' ').map(|word| (word, ""));
    let people = room.members.iter().chain(&room.removed);
    let aimed = people.flat_map(|member| {
        ["/seat", "/remove", "/readmit", "/opener"].map(|word| (word, member.name.as_str()))
    });
    let answers =
        room.knocks.iter().flat_map(|knock| ["/admit", "/refuse"].map(|word| (word, &*knock.name)));
    let is_allowed = |&(word, name): &(&str, &str)| {
        parse(word, name, room).is_ok_and(|command| room.allows(&command))
    };
    plain
        .chain(aimed)
        .chain(answers)
        .filter(is_allowed)
        .map(|(word, name)| format!("{word} {name}").trim_end().into())
        .collect()
}

fn only<T>(mut named: impl Iterator<Item = T>) -> Result<T> {
    match (named.next(), named.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => bail!("Nobody here has that name."),
        _ => bail!("Several people have that name. Ask one of them to change it."),
    }
}

fn clock(typed: &str) -> Result<Option<TimeControl>> {
    Ok((!typed.eq_ignore_ascii_case("off")).then(|| typed.parse()).transpose()?)
}
