use std::time::Duration;

use pulumi_rust_wire::proto::resource::CustomTimeouts;

/// How long the provider may take over each operation: `Timeouts::new().create("1h30m").delete(Duration::from_secs(90))`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Timeouts(pub(crate) CustomTimeouts);

/// A [`Duration`], or text such as `90s` and `1h30m`.
pub trait Timeout {
    fn into_text(self) -> String;
}

impl Timeout for Duration {
    fn into_text(self) -> String {
        format!("{}s", self.as_secs_f64())
    }
}

impl Timeout for String {
    fn into_text(self) -> String {
        self
    }
}

impl<T: AsRef<str> + ?Sized> Timeout for &T {
    fn into_text(self) -> String {
        self.as_ref().to_owned()
    }
}

impl Timeouts {
    pub fn new() -> Timeouts {
        Timeouts::default()
    }

    pub fn create(self, limit: impl Timeout) -> Timeouts {
        Timeouts(CustomTimeouts { create: limit.into_text(), ..self.0 })
    }

    pub fn update(self, limit: impl Timeout) -> Timeouts {
        Timeouts(CustomTimeouts { update: limit.into_text(), ..self.0 })
    }

    pub fn delete(self, limit: impl Timeout) -> Timeouts {
        Timeouts(CustomTimeouts { delete: limit.into_text(), ..self.0 })
    }

    pub fn read(self, limit: impl Timeout) -> Timeouts {
        Timeouts(CustomTimeouts { read: limit.into_text(), ..self.0 })
    }
}
