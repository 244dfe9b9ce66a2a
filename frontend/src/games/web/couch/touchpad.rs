//! A stroke moves the screen's pointer, and a tap clicks.

use yew::prelude::*;

/// A finger that travels fewer pixels has tapped.
const TAP: i32 = 10;
/// The pointer moves so many thousandths of the game's width for each pixel.
const SPEED: i32 = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub stroke: Callback<[i32; 2]>,
    pub click: Callback<()>,
}

struct Finger {
    id: i32,
    at: [i32; 2],
    is_stroking: bool,
}

#[component]
pub fn Touchpad(Props { stroke, click }: &Props) -> Html {
    let finger = use_mut_ref(|| None::<Finger>);
    // This shows the pointer before it has moved.
    use_effect_with(stroke.clone(), |stroke| stroke.emit([1, 0]));
    let (stroke, click) = (stroke.clone(), click.clone());
    let follow = Callback::from(move |event: PointerEvent| {
        let (mut finger, id, at) =
            (finger.borrow_mut(), event.pointer_id(), [event.client_x(), event.client_y()]);
        match (&*event.type_(), finger.take_if(|finger| finger.id == id)) {
            ("pointerdown", _) => *finger = Some(Finger { id, at, is_stroking: false }),
            ("pointermove", Some(old)) => {
                let by = [0, 1].map(|axis| at[axis] - old.at[axis]);
                let is_stroking = old.is_stroking || by[0].abs() + by[1].abs() >= TAP;
                *finger = Some(if is_stroking { Finger { id, at, is_stroking } } else { old });
                if is_stroking {
                    stroke.emit(by.map(|pixels| SPEED * pixels));
                }
            }
            ("pointerup", Some(Finger { is_stroking: false, .. })) => click.emit(()),
            _ => {}
        }
    });
    html! {
        <div class="card touchpad" role="application" aria-label="Touchpad" onpointerdown={&follow} onpointermove={&follow} onpointerup={&follow} onpointerleave={follow}>
            <p class="faint">{ "Stroke to move the pointer on the screen. Tap to click." }</p>
        </div>
    }
}
