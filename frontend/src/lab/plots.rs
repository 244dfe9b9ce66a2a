//! Plots the last minute of each measurement.

use std::collections::VecDeque;

use yew::prelude::*;

use super::readings::{MAX_SAMPLES, Sample};

type Plot = (&'static str, &'static str, fn(&Sample) -> Option<u32>);

const PLOTS: [Plot; 7] = [
    ("Wait for a tick", " ms", |sample| sample.lead.map(|_| sample.tick_gap)),
    ("Round trip", " ms", |sample| Some(sample.round_trip)),
    ("Resend timer", " ms", |sample| Some(sample.resend_timer)),
    ("Loss", "%", |sample| Some(sample.loss)),
    ("Traffic", " B/s", |sample| Some(sample.bytes)),
    ("Lead", " ms", |sample| sample.lead),
    ("Rollback", " ticks", |sample| sample.lead.map(|_| sample.rollback)),
];

pub fn plots(samples: &VecDeque<Sample>) -> Html {
    let plot = |(name, unit, read): Plot| {
        let last = read(samples.back()?)?;
        let values = || samples.iter().rev().map(|sample| read(sample).unwrap_or(0));
        let most = values().max()?;
        let point =
            |(age, value)| format!("{},{} ", MAX_SAMPLES - age, 38 - 36 * value / most.max(1));
        Some(html! {
            <figure>
                <figcaption>{ name }<b>{ last }{ unit }</b></figcaption>
                <svg viewBox={format!("0 0 {MAX_SAMPLES} 40")} preserveAspectRatio="none" aria-hidden="true">
                    <polyline points={values().enumerate().map(point).collect::<String>()} />
                </svg>
                <small>{ "peak " }{ most }{ unit }</small>
            </figure>
        })
    };
    html! { <div class="plots">{ for PLOTS.into_iter().filter_map(plot) }</div> }
}
