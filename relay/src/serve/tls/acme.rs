//! Gets a certificate from an ACME authority, and renews it. The name is proved on the https port itself.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, NewAccount, NewOrder, OrderStatus,
    Problem, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::crypto::aws_lc_rs::sign::any_supported_type;
use rustls::pki_types::PrivateKeyDer;
use rustls::sign::CertifiedKey;
use tokio::time::timeout;

use super::certificates::{Certificates, from_pem};
use super::vault::Vault;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
/// Let's Encrypt allows five failed proofs of a name in an hour, and pauses an account that goes on failing.
const MAX_REFUSALS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);

struct Renewer {
    domain: String,
    authority: String,
    port: u16,
    vault: Vault,
    certificates: Arc<Certificates>,
}

/// It has a thread of its own, since it writes files and sleeps for weeks.
pub fn start(
    domain: &str,
    authority: &str,
    port: u16,
    folder: &Path,
    certificates: Arc<Certificates>,
) -> Result<()> {
    let vault = Vault::open(folder, authority)
        .with_context(|| format!("cannot keep a certificate in {}", folder.display()))?;
    let renewer =
        Renewer { domain: domain.into(), authority: authority.into(), port, vault, certificates };
    let due = renewer.vault.read(&renewer.file("pem")).and_then(|pem| renewer.install(&pem).ok());
    thread::spawn(move || renewer.run(due.map_or(UNIX_EPOCH, |(due, _)| due)));
    Ok(())
}

impl Renewer {
    fn run(&self, mut due: SystemTime) {
        let (domain, mut wait) = (&self.domain, Duration::ZERO);
        loop {
            due = due.max(self.may_ask_at());
            // The machine may sleep, so the calendar is read again now and then.
            while let Ok(left) = due.duration_since(SystemTime::now()) {
                thread::sleep(left.min(HOUR));
            }
            tracing::info!(domain, authority = self.authority, "asking for a certificate");
            match self.renew() {
                // With a wrong clock, every new certificate could seem due at once.
                Ok((next, life)) => {
                    (due, wait) = (next.max(SystemTime::now() + life / 3), Duration::ZERO);
                    tracing::info!(domain, renewal = %humantime::format_rfc3339_seconds(due), "a new certificate is in use");
                }
                Err(error) => {
                    let refusal =
                        error.downcast_ref::<Problem>().or_else(|| match error.downcast_ref() {
                            Some(instant_acme::Error::Api(problem)) => Some(problem),
                            _ => None,
                        });
                    let kind = refusal.map(|problem| {
                        problem
                            .r#type
                            .as_deref()
                            .and_then(|kind| kind.rsplit(':').next())
                            .unwrap_or_default()
                    });
                    wait = next_wait(wait, kind);
                    due = SystemTime::now() + wait;
                    kind.inspect(|_| self.note_refusal());
                    tracing::error!(
                        "no certificate for {domain}. {} The next try is in {}. The cause: {error:#}",
                        self.advice(kind),
                        humantime::format_duration(wait)
                    );
                }
            }
        }
    }

    fn advice(&self, refusal: Option<&str>) -> String {
        let Self { domain, authority, port, .. } = self;
        let forwarding = if *port == 443 {
            String::new()
        } else {
            format!(", and that it is passed on to port {port}")
        };
        match refusal {
            None => format!("Check that this machine can reach {authority}, and trusts it."),
            Some("dns") => format!(
                "The name has no address. Give {domain} an A record with this machine's public address."
            ),
            Some("connection" | "tls" | "unauthorized" | "incorrectResponse") => format!(
                "The authority did not reach this relay. Check that the name's address is this machine's, that TCP port 443 is open with no proxy or CDN in front{forwarding}."
            ),
            Some("rateLimited") => "The authority has been asked too often.".into(),
            Some(_) => {
                "The authority has refused. Check the name's spelling, and that it is public."
                    .into()
            }
        }
    }

    #[tokio::main(flavor = "current_thread")]
    async fn renew(&self) -> Result<(SystemTime, Duration)> {
        let ordered = timeout(3 * MINUTE, self.order()).await;
        self.certificates.proof.set(None);
        let pem = ordered.context("the authority does not answer")??;
        if let Err(error) = self.vault.write(&self.file("pem"), &pem) {
            tracing::error!(%error, "the certificate cannot be kept, so a restart will ask for another");
        }
        self.install(&pem)
    }

    /// Gives the private key and the chain, as PEM.
    async fn order(&self) -> Result<String> {
        let (names, patience) =
            ([Identifier::Dns(self.domain.clone())], RetryPolicy::new().timeout(MINUTE));
        let mut order = match self.account(true).await?.new_order(&NewOrder::new(&names)).await {
            Err(instant_acme::Error::Api(problem))
                if problem
                    .r#type
                    .as_deref()
                    .is_some_and(|kind| kind.ends_with("accountDoesNotExist")) =>
            {
                self.account(false).await?.new_order(&NewOrder::new(&names)).await?
            }
            other => other?,
        };
        let mut authorizations = order.authorizations();
        let mut authorization =
            authorizations.next().await.context("the order names nothing to prove")??;
        if authorization.status == AuthorizationStatus::Pending {
            let mut challenge = authorization
                .challenge(ChallengeType::TlsAlpn01)
                .context("the authority does not offer tls-alpn-01")?;
            self.certificates
                .proof
                .set(Some(proof(&self.domain, challenge.key_authorization().digest().as_ref())?));
            challenge.set_ready().await?;
        }
        let status = order.poll_ready(&patience).await;
        if !matches!(status, Ok(OrderStatus::Ready)) {
            // The order itself may not say why it has failed.
            let mut authorizations = order.authorizations();
            let mut failed = authorizations.next().await.context("the order has changed")??;
            failed
                .refresh()
                .await?
                .challenges
                .iter()
                .find_map(|challenge| challenge.error.clone())
                .map_or(Ok(()), Err)?;
        }
        ensure!(status? == OrderStatus::Ready, "the authority has dropped the order");
        Ok(order.finalize().await? + &order.poll_certificate(&patience).await?)
    }

    async fn account(&self, may_be_old: bool) -> Result<Account> {
        let kept = self
            .vault
            .read("account.json")
            .filter(|_| may_be_old)
            .and_then(|text| serde_json::from_str(&text).ok());
        if let Some(credentials) = kept {
            return Ok(Account::builder()?.from_credentials(credentials).await?);
        }
        let wish =
            NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) =
            Account::builder()?.create(&wish, self.authority.clone(), None).await?;
        self.vault.write("account.json", &serde_json::to_string(&credentials)?)?;
        Ok(account)
    }

    /// Starts to serve a certificate. Gives the time at which a third of its life is left, and its whole life.
    fn install(&self, pem: &str) -> Result<(SystemTime, Duration)> {
        let key = from_pem(pem.as_bytes(), pem.as_bytes())?;
        let validity =
            x509_parser::parse_x509_certificate(key.end_entity_cert()?)?.1.validity.clone();
        let [from, until] = [validity.not_before, validity.not_after]
            .map(|time| SystemTime::from(time.to_datetime()));
        let life = until.duration_since(from)?;
        self.certificates.site.set(Some(key));
        Ok((until - life / 3, life))
    }

    /// Refusals are kept, so that a relay which is restarted again and again still keeps within the limit.
    fn refusals(&self) -> Vec<SystemTime> {
        self.vault
            .read(&self.file("refusals"))
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    fn note_refusal(&self) {
        let newest: Vec<_> =
            [SystemTime::now()].into_iter().chain(self.refusals()).take(MAX_REFUSALS).collect();
        let _ = self.vault.write(&self.file("refusals"), &serde_json::json!(newest).to_string());
    }

    fn may_ask_at(&self) -> SystemTime {
        let time = self
            .refusals()
            .get(MAX_REFUSALS - 1)
            .map_or(UNIX_EPOCH, |&oldest| oldest.min(SystemTime::now()) + HOUR);
        if time > SystemTime::now() {
            tracing::warn!(
                "the authority has refused {MAX_REFUSALS} times within an hour, so it is not asked before {}",
                humantime::format_rfc3339_seconds(time)
            );
        }
        time
    }

    fn file(&self, ending: &str) -> String {
        format!("{}.{ending}", self.domain)
    }
}

/// An authority that was not reached has counted nothing against us, and can be tried again sooner.
fn next_wait(last: Duration, refusal: Option<&str>) -> Duration {
    match refusal {
        None => (2 * last).clamp(Duration::from_secs(2), HOUR),
        Some("rateLimited") => (4 * last).clamp(HOUR, LONGEST_WAIT),
        Some(_) => (4 * last).clamp(MINUTE, LONGEST_WAIT),
    }
}

fn proof(domain: &str, digest: &[u8]) -> Result<CertifiedKey> {
    let (mut request, key) = (CertificateParams::new([domain.into()])?, KeyPair::generate()?);
    request.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
    let signer = any_supported_type(&PrivateKeyDer::Pkcs8(key.serialize_der().into()))?;
    Ok(CertifiedKey::new(vec![request.self_signed(&key)?.into()], signer))
}

#[test]
fn refusals_back_off_to_four_in_the_first_hour_and_four_a_day() {
    let waits =
        std::iter::successors(Some(Duration::ZERO), |&last| Some(next_wait(last, Some("dns"))));
    assert!(waits.map(|wait| wait.as_secs() / 60).take(8).eq([0, 1, 4, 16, 64, 256, 360, 360]));
}
