//! A packaged page is cut into chunks of code, each of which is fetched when it is first needed.

use std::pin::Pin;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::reload::reload_if_replaced;

const RETRY_MS: u32 = 3000;

/// Gives `None` if a chunk has failed to arrive.
pub type Fetch<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

/// `chunk!(NAME: TYPE = VALUE)` is a future of the value, as an `Option`. The code that only this value
/// needs goes into the chunk of that name.
#[cfg(feature = "split")]
#[doc(hidden)]
#[macro_export]
macro_rules! chunk {
    ($name:ident: $type:ty = $value:expr) => {{
        use $crate::wasm_split_helpers as helpers;
        #[helpers::wasm_split($name, fallible, wasm_split_path = helpers)]
        fn $name() -> Result<$type, helpers::SplitLoaderError> {
            Ok($value)
        }
        async { $name().await.ok() }
    }};
}

/// A page that is built whole has every chunk from the start.
#[cfg(not(feature = "split"))]
#[doc(hidden)]
#[macro_export]
macro_rules! chunk {
    ($name:ident: $type:ty = $value:expr) => {
        ::std::future::ready(Some::<$type>($value))
    };
}

/// Tries a fetch again and again, and reports each outcome, until one succeeds or this is dropped.
pub struct Download {
    _is_wanted: Rc<()>,
}

impl Download {
    pub fn start<T: 'static>(
        fetch: impl Fn() -> Fetch<T> + 'static,
        report: Callback<Option<T>>,
    ) -> Self {
        let is_wanted = Rc::new(());
        let wanted = Rc::downgrade(&is_wanted);
        spawn_local(async move {
            while let (fetched, Some(_)) = (fetch().await, wanted.upgrade()) {
                let has_arrived = fetched.is_some();
                report.emit(fetched);
                if has_arrived {
                    return;
                }
                // A relay serves only its own release's chunks.
                reload_if_replaced();
                TimeoutFuture::new(RETRY_MS).await;
            }
        });
        Self { _is_wanted: is_wanted }
    }
}
