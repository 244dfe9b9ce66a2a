//! Liar's Dice by touch, mouse and keys: the cups, one's own dice, and a bid to put together.

use stringphone_shared::games::stock::liars_dice::{Call, Cups, LiarsDice, Reveal};
use stringphone_shared::games::{Options, Seat};
use yew::prelude::*;

use crate::games::{About, TurnProps, TurnView};
use crate::parts;
use crate::parts::art::{badge, icon, seat_class};

const FACES: [&str; 7] = ["dice", "ones", "twos", "threes", "fours", "fives", "sixes"];
/// Each face's pips are dots on a path. Face 0 is a die under its cup.
const PIPS: [&str; 7] = [
    "",
    "M12 12h0",
    "M7 7h0m10 10h0",
    "M7 7h0m5 5h0m5 5h0",
    "M7 7h0m10 0h0M7 17h0m10 0h0",
    "M7 7h0m10 0h0M7 17h0m10 0h0M12 12h0",
    "M7 6.5h0m10 0h0M7 12h0m10 0h0M7 17.5h0m10 0h0",
];

/// Draws Liar's Dice.
pub struct DiceView {
    /// The count and face that the player has picked in this turn.
    picked: Option<(u8, u8)>,
}

impl TurnView for DiceView {
    type Rules = LiarsDice;
    const ABOUT: About = About {
        blurb: "Bid, bluff and call it. For 2 to 6.",
        rules: "Everyone has five dice, unless the room has chosen fewer, and sees only their own. A bid says how many dice on the whole table show one face, at least. If the room has made ones wild, they count as any face.
On your turn, raise the bid: more dice, or as many of a higher face. Or call “Liar!”, and every cup is lifted.
Whoever was wrong loses a die, and starts the next round. The last one with dice wins.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round">
        <g transform="rotate(22 56 36)"><path d="M41 8h32l8 50H33z" fill="#8e44d6"/><rect x="29" y="54" width="56" height="9" rx="4" fill="#f9bd2f"/></g>
        <g fill="#fffaf0"><rect x="6" y="60" width="30" height="30" rx="7" transform="rotate(-12 21 75)"/><rect x="44" y="70" width="23" height="23" rx="6"/></g>
        <path d="M13 70h0M26 67h0M16 83h0M29 80h0M21 75h0M51 77h0M60 86h0" stroke-width="5.5"/></svg>"##,
    };

    fn board(props: TurnProps<LiarsDice>) -> Html {
        Self::board_with_options(props, &Options::default())
    }

    fn board_with_options(turn: TurnProps<LiarsDice>, options: &Options) -> Html {
        html! { <Self {turn} has_wild_ones={options.switch("wild")} /> }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    turn: TurnProps<LiarsDice>,
    has_wild_ones: bool,
}

impl Component for DiceView {
    type Message = (u8, u8);
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { picked: None }
    }

    fn update(&mut self, _: &Context<Self>, picked: (u8, u8)) -> bool {
        self.picked = Some(picked);
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Self::Properties) -> bool {
        self.picked.take_if(|_| context.props().turn.view != old.turn.view);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let &Props { turn: ref props, has_wild_ones } = context.props();
        let cups = &props.view;
        let reveal = cups.reveal.as_ref().filter(|_| cups.bids.is_empty());
        let mut own = cups.own.clone();
        own.sort_unstable();
        html! {
            <>
                <div class="stage"><style>{ STYLE }</style>
                    <div class="dice">
                        <ul class="card">{ for (0..cups.counts.len() as u8).map(|seat| cup(props, Seat(seat), reveal, has_wild_ones)) }</ul>
                        <p class="call" aria-live="polite">{ headline(props, reveal, has_wild_ones) }</p>
                        if props.seat.is_some_and(|seat| cups.counts.get(seat.index()) == Some(&0)) {
                            <p class="note" role="alert">{ "You are out of dice. The others play on." }</p>
                        } else {
                            <div class="own" role="group" aria-label="Your dice">
                                <span key={cups.total()}>{ for own.into_iter().map(|face| die(face, false)) }</span>
                            </div>
                        }
                    </div>
                </div>
                if props.seat.is_some() && !cups.own.is_empty() { { self.controls(context) } }
            </>
        }
    }
}

impl DiceView {
    fn controls(&self, context: &Context<Self>) -> Html {
        let (props, link) = (&context.props().turn, context.link());
        let lowest = |face| {
            (1..=props.view.total()).find(|&count| props.legal.contains(&Call::Bid(count, face)))
        };
        let first = props.legal.iter().find_map(|call| match *call {
            Call::Bid(count, face) => Some((count, face)),
            Call::Liar => None,
        });
        let (count, face) = self.picked.or(first).unwrap_or((0, 0));
        let pick = |face: u8| {
            let (label, pressed) =
                (FACES[usize::from(face)], self.picked.or(first).is_some_and(|bid| bid.1 == face));
            // A count that was raised by hand stays raised.
            let raised =
                self.picked.filter(|bid| Some(bid.0) > lowest(bid.1)).map_or(0, |bid| bid.0);
            let onclick =
                lowest(face).map(|least| link.callback(move |_| (least.max(raised), face)));
            html! { <button aria-label={label} aria-pressed={pressed.to_string()} aria-disabled={onclick.is_none().to_string()} {onclick}>{ die(face, false) }</button> }
        };
        let step = |picture, label: &'static str, to: u8| {
            let onclick = props
                .legal
                .contains(&Call::Bid(to, face))
                .then(|| link.callback(move |_| (to, face)));
            html! { <button class="quiet" aria-label={label} aria-disabled={onclick.is_none().to_string()} {onclick}>{ icon(picture) }</button> }
        };
        let call = |class, call: Call, label: Html| {
            let onclick = props.legal.contains(&call).then(|| props.play.reform(move |_| call));
            html! { <button {class} aria-disabled={onclick.is_none().to_string()} {onclick}>{ label }</button> }
        };
        html! {
            <div class="controls dice-pad">
                <div class="faces">{ for (1..=6).map(pick) }</div>
                { call("button liar", Call::Liar, "Liar!".into()) }
                { step("minus", "Fewer dice", count.saturating_sub(1)) }
                { call("button primary", Call::Bid(count, face), html! { <>{ "Bid" }if count > 0 { { " " }{ bid(count, face) } }</> }) }
                { step("plus", "More dice", count + 1) }
            </div>
        }
    }
}

fn name(props: &TurnProps<LiarsDice>, seat: Seat) -> Html {
    parts::name::name(props.names.get(seat.index()).map_or("Someone", String::as_str))
}

/// Draws a seat's dice and its last bid. Between rounds, the dice are those that were revealed.
fn cup(
    props: &TurnProps<LiarsDice>,
    seat: Seat,
    reveal: Option<&Reveal>,
    has_wild_ones: bool,
) -> Html {
    let Cups { counts, bids, .. } = &props.view;
    let hidden = || vec![0; counts[seat.index()].min(5).into()];
    let faces =
        reveal.and_then(|reveal| reveal.dice.get(seat.index()).cloned()).unwrap_or_else(hidden);
    let is_own = props.side.or(props.seat) == Some(seat);
    let last_bid = bids.iter().rfind(|bid| bid.0 == seat);
    html! {
        <li class={classes!(seat_class(seat), (counts[seat.index()] == 0).then_some("out"), (props.to_move == Some(seat)).then_some("to-move"), is_own.then_some("yours"))}>
            { badge(seat) }<p>{ name(props, seat) }if is_own { <small>{ "you" }</small> }</p>
            <span>{ for faces.into_iter().map(|face| die(face, reveal.is_some_and(|reveal| reveal.bid.2 == face || (has_wild_ones && face == 1)))) }</span>
            <b>
                if let Some(&(_, count, face)) = last_bid { { bid(count, face) } }
                if reveal.is_some_and(|reveal| reveal.loser == seat) { <span class="problem">{ "−1" }</span> }
            </b>
        </li>
    }
}

fn headline(props: &TurnProps<LiarsDice>, reveal: Option<&Reveal>, has_wild_ones: bool) -> Html {
    let table = format!(
        "{} dice on the table{}",
        props.view.total(),
        if has_wild_ones { ". Ones are wild." } else { "" }
    );
    match (props.view.bids.last(), reveal) {
        (Some(&(seat, count, face)), _) => html! {
            <><strong>{ name(props, seat) }{ " bid " }{ bid(count, face) }</strong><small>{ table }</small></>
        },
        (None, Some(reveal @ Reveal { bid: (_, count, face), .. })) => html! {
            <><strong>{ name(props, reveal.loser) }{ " lost a die" }</strong>
            <small>{ name(props, reveal.doubter) }{ " doubted " }{ bid(*count, *face) }{ ". The table had " }{ reveal.found_with(has_wild_ones) }{ "." }</small></>
        },
        (None, None) => {
            html! { <><strong>{ "No bid yet" }</strong><small>{ table }</small></> }
        }
    }
}

fn bid(count: u8, face: u8) -> Html {
    html! { <>{ count }{ "\u{2009}×\u{2009}" }{ die(face, false) }</> }
}

fn die(face: u8, counts: bool) -> Html {
    let (pips, label) = match PIPS.get(usize::from(face)) {
        Some(pips) if face > 0 => (*pips, face.to_string()),
        _ => ("", "hidden die".into()),
    };
    html! {
        <svg class={classes!("die", pips.is_empty().then_some("hidden"), counts.then_some("counts"))} viewBox="0 0 24 24" role="img" aria-label={label}>
            <rect x="1" y="1" width="22" height="22" rx="5.5" /><path d={pips} />
        </svg>
    }
}

const STYLE: &str = "
.room:has(.dice .to-move) .party:not(:has(.clock)) { display: none }
@media (max-height: 599px) { .room:has(.dice) .move-list { display: none } }
@media (max-width: 299px), (max-height: 299px) { div.stage:has(.dice) { height: 360px } }
.dice { display: flex; flex-direction: column; justify-content: space-evenly; width: min(100cqw - 8px, 440px); height: 100cqh }
.die { width: 1.25em; height: 1.25em; vertical-align: -.25em; stroke: #2b2340; stroke-width: 4.2; stroke-linecap: round }
.die rect { fill: #fffaf0; stroke-width: 1.6 }
.die.hidden rect { fill: var(--seat) } .die.counts rect { fill: var(--sun) }
.dice ul { padding: 4px; border-radius: 16px; box-shadow: none; list-style: none }
.dice li { display: flex; align-items: center; gap: 6px; height: clamp(20px, 8.5cqh, 42px); padding: 0 6px; border-radius: 11px; font-size: clamp(13px, 4.4cqh, 17px); font-weight: 700; white-space: nowrap }
.dice li .badge { width: 1.3em; height: 1.3em }
.dice li > p { display: flex; flex: 1; align-items: baseline; gap: 5px; min-width: 0 } .dice .yours { box-shadow: inset 0 0 0 2px var(--ink) }
.dice .call .name { max-width: clamp(2.5em, 100cqw - 190px, 42cqw) } .dice .note { font-weight: 800; text-align: center }
.dice li > span { display: flex; gap: 1px; width: 6.6em } .dice li > b { width: 3.6em; text-align: right }
@container (width < 280px) { .dice li { gap: 3px; padding: 0 3px } .dice li > span { font-size: min(1em, 4.6cqw) } .dice li small { display: none } }
.dice .to-move { background: var(--sunken) } .dice .out .name { text-decoration: line-through }
.dice .call { display: grid; line-height: 1.2; text-align: center }
.dice strong { font-size: clamp(16px, 6.5cqh, 28px); font-weight: 900 } .dice small { color: var(--faint); font-size: 14px }
.dice .own { font-size: clamp(24px, min(13cqw, 12cqh), 52px); height: 1.25em }
.dice .own span { display: flex; justify-content: center; gap: 6px } .dice .own .die { animation: dice-roll 600ms ease-out }
.tv .dice { width: min(100cqw - 8px, 700px) } .tv .dice li { height: 10cqh; font-size: 28px } .tv .dice strong { font-size: 44px } .tv .dice small { font-size: 24px }
.controls.dice-pad { flex-wrap: wrap; gap: 6px 4px }
.dice-pad .faces { display: flex; flex-wrap: wrap; justify-content: center; width: 100% }
.dice-pad .faces button { flex: 1 1 44px; max-width: 60px; height: 48px; border-radius: 12px; font-size: 28px; line-height: 1 }
.dice-pad [aria-pressed=true] { background: var(--sun); box-shadow: inset 0 0 0 2.5px var(--line) }
.dice-pad :is(.faces button, .quiet)[aria-disabled=true] { opacity: .35 }
.controls.dice-pad .button { flex: 1 1 0; gap: 0; padding: 0 6px; white-space: pre } .controls.dice-pad .primary { flex-grow: 1.5 }
.dice-pad .liar[aria-disabled=false] { background: #c9302a; color: #fff }
@keyframes dice-roll { from { rotate: -300deg; scale: .3 } }
";
