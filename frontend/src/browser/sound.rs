//! Short synthesised sounds, sounds from files, and vibration. One switch mutes them all.

use std::cell::OnceCell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, OfflineAudioContext, OscillatorType, Response,
};

use super::storage::Scope;
use super::url::asset;
use super::{document, window};

const NOTE_SECONDS: f64 = 0.09;

/// A short sound, perhaps with a vibration.
#[derive(Clone, Copy)]
pub struct Cue {
    notes_hz: &'static [f32],
    vibrate_ms: u32,
}

impl Cue {
    pub(crate) const START: Self = Self { notes_hz: &[392.0, 587.0], vibrate_ms: 60 };
    /// A piece has moved, or has been hit.
    pub const MOVE: Self = Self { notes_hz: &[262.0], vibrate_ms: 0 };
    pub(crate) const YOUR_TURN: Self = Self { notes_hz: &[392.0], vibrate_ms: 25 };
    pub(crate) const CHAT: Self = Self { notes_hz: &[880.0, 880.0], vibrate_ms: 0 };
    pub(crate) const LOW_TIME: Self =
        Self { notes_hz: &[988.0, 740.0, 988.0, 740.0], vibrate_ms: 200 };
    /// The player has scored.
    pub const POINT: Self = Self { notes_hz: &[784.0, 1047.0], vibrate_ms: 0 };
    /// The player is out, or has let a point go.
    pub const OUT: Self = Self { notes_hz: &[165.0, 110.0], vibrate_ms: 120 };
    pub(crate) const PRESS: Self = Self { notes_hz: &[], vibrate_ms: 12 };
    pub(crate) const WON: Self = Self { notes_hz: &[523.0, 659.0, 784.0, 1047.0], vibrate_ms: 120 };
    pub(crate) const OVER: Self = Self { notes_hz: &[392.0, 330.0, 262.0], vibrate_ms: 60 };

    /// Plays it, unless the player has turned sound off.
    pub fn play(self) {
        let Some(audio) = AUDIO.with(|audio| audio.get().cloned()).filter(|_| !is_muted()) else {
            return;
        };
        // Notes given to a suspended context would all sound when it resumes.
        if audio.state() == AudioContextState::Running {
            for (index, &hertz) in (0..).zip(self.notes_hz) {
                let _ = play_note(
                    &audio,
                    hertz,
                    audio.current_time() + f64::from(index) * NOTE_SECONDS,
                );
            }
        }
        let navigator = window().navigator();
        if self.vibrate_ms > 0 && Reflect::has(&navigator, &"vibrate".into()) == Ok(true) {
            navigator.vibrate_with_duration(self.vibrate_ms);
        }
    }
}

/// A sound from a file in the site's `assets` folder.
#[derive(Clone)]
pub struct Sound(Rc<OnceCell<AudioBuffer>>);

impl Sound {
    /// Starts to fetch it. Until it has come, it is silent.
    pub fn load(file: &str) -> Self {
        let (sound, request) = (Self(Rc::default()), window().fetch_with_str(&asset(file)));
        let slot = sound.0.clone();
        let load = async move {
            let response: Response = JsFuture::from(request).await?.unchecked_into();
            let bytes = JsFuture::from(response.array_buffer()?).await?;
            // This kind of context needs no tap first.
            let decoder =
                OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
                    1, 1, 44_100.0,
                )?;
            let decoded = JsFuture::from(decoder.decode_audio_data(bytes.unchecked_ref())?).await?;
            slot.set(decoded.unchecked_into()).map_err(JsValue::from)
        };
        spawn_local(async { load.await.unwrap_or_else(|error| web_sys::console::error_1(&error)) });
        sound
    }

    /// Plays it, unless the player has turned sound off.
    pub fn play(&self) {
        let audio = AUDIO
            .with(|audio| audio.get().cloned())
            .filter(|audio| audio.state() == AudioContextState::Running && !is_muted());
        if let Some(Ok(source)) = audio.as_ref().map(AudioContext::create_buffer_source) {
            source.set_buffer(self.0.get());
            let _ = source
                .connect_with_audio_node(&source.context().destination())
                .and_then(|_| source.start());
        }
    }
}

thread_local! {
    static AUDIO: OnceCell<AudioContext> = const { OnceCell::new() };
}

/// A browser allows sound only after a tap or a key press, and iOS needs another whenever the
/// page has been hidden.
pub fn start() {
    for gesture in ["pointerup", "keydown"] {
        EventListener::new(&document(), gesture, |_| resume_audio()).forget();
    }
}

fn resume_audio() {
    AUDIO.with(|audio| {
        if audio.get().is_none()
            && !is_muted()
            && let Ok(new) = AudioContext::new()
        {
            let _ = audio.set(new);
        }
        if let Some(Ok(resumed)) = audio.get().map(AudioContext::resume) {
            spawn_local(async { drop(JsFuture::from(resumed).await) });
        }
    });
}

pub fn is_muted() -> bool {
    Scope::Browser.get("1.sound.muted").as_deref() == Some("true")
}

pub fn set_muted(muted: bool) {
    Scope::Browser.set("1.sound.muted", &muted.to_string());
    resume_audio();
}

fn play_note(audio: &AudioContext, hertz: f32, at: f64) -> Result<(), JsValue> {
    let (oscillator, volume) = (audio.create_oscillator()?, audio.create_gain()?);
    let end = at + 2.0 * NOTE_SECONDS;
    oscillator.set_type(OscillatorType::Triangle);
    oscillator.frequency().set_value(hertz);
    volume.gain().set_value_at_time(0.2, at)?.exponential_ramp_to_value_at_time(0.001, end)?;
    oscillator.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    oscillator.start_with_when(at)?;
    oscillator.stop_with_when(end)
}
