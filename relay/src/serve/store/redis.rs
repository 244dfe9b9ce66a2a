//! The store for several relays, in Redis or Valkey.
//!
//! A relay holds a lease, numbered by an epoch, and a room names the epoch of its owner. When a
//! lease runs out all its rooms are free, and the first relay to load one owns it.
//!
//! | Key, after `stringphone:` | Holds |
//! | --- | --- |
//! | `1:lease:EPOCH` | a relay's address, for as long as it renews it |
//! | `1:relays` | the epochs that may have a lease |
//! | `1:scrubbed` | nothing; it exists for an hour after a relay has had Redis rewrite its log |
//! | `1:owner:CODE` | an epoch |
//! | `1:device:CODE` | the `key` and the `socket` of a room that a browser hosts |
//! | `2:room:CODE` | a list of records from the last checkpoint on, each after its number and a space |
//! | `3:pages:CODE` | a list, like that one, of the pages of a web game's log that checkpoints have kept |
//! | `1:room:CODE` | a list of all records in format 1, until the room's first checkpoint |

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use redis::{Client, Commands, Connection, FromRedisValue, RedisResult, Script, ToRedisArgs};
use stringphone_shared::room::{Loaded, Record, RoomCode, Token};

use super::backend::{LeaseExpired, SharedStore, Store, Sweep, in_order};
use super::redis_settings;

const LEASE: Duration = Duration::from_secs(4);
/// How long Redis gets to accept a connection, and to give each answer.
const TIMEOUT: Duration = Duration::from_secs(2);
/// Redis's log holds an expired room until it is rewritten, which takes a pass over all rooms.
const SCRUB_EVERY: Duration = Duration::from_secs(3600);

/// A record that is there already is from a try whose answer was lost. A gap means that Redis lost data.
/// The keys are the lease, and then four for each record. The arguments are the epoch, the expiry, and then two for each.
const APPEND: &str = "
    if redis.call('EXISTS', KEYS[1]) == 0 then return false end
    local stored, offered, count = {}, {}, (#KEYS - 1) / 4
    for i = 1, count do
        local journal, old, owner, pages = unpack(KEYS, 4 * i - 2, 4 * i + 1)
        local number = tonumber(ARGV[2 * i + 1]:match('%d+'))
        if not stored[journal] then
            local last = redis.call('LINDEX', journal, -1)
            stored[journal] = last and tonumber(last:match('%d+')) or redis.call('LLEN', old)
        end
        if redis.call('GET', owner) ~= ARGV[1] or number > math.max(stored[journal], offered[journal] or 0) + 1 then return false end
        offered[journal] = number
    end
    for i = 1, count do
        local journal, old, owner, pages = unpack(KEYS, 4 * i - 2, 4 * i + 1)
        local entry, kind = ARGV[2 * i + 1], ARGV[2 * i + 2]
        if tonumber(entry:match('%d+')) > stored[journal] then
            -- A page comes just before the checkpoint that keeps it.
            local last = kind == 'keeps pages' and redis.call('LINDEX', journal, -1)
            if last and last:match('^%d+ {\"page\"') then redis.call('RPUSH', pages, last) end
            if kind == 'checkpoint' then redis.call('DEL', pages) end
            if kind ~= '' then redis.call('DEL', journal, old) end
            redis.call('RPUSH', journal, entry)
            for _, key in ipairs(kind ~= '' and {journal, owner, pages} or {}) do
                redis.call('PEXPIRE', key, ARGV[2])
            end
        end
    end
    return 1";

/// Gives another owner's address, or `changed` if the owner is not the one in the third argument, or else an
/// empty address and the records.
const LOAD: &str = "
    local lease, journal, old, owner, pages, owners_lease = unpack(KEYS)
    local own, other = redis.call('GET', lease), redis.call('GET', owners_lease)
    if not own then return false end
    if (redis.call('GET', owner) or '') ~= ARGV[3] then return {'changed', {}} end
    -- The same address with another epoch is this relay before it restarted.
    if other and other ~= own then return {other, {}} end
    local records = redis.call('LRANGE', journal, 0, -1)
    for number, text in ipairs(redis.call('LRANGE', old, 0, -1)) do
        table.insert(records, number .. ' ' .. text)
    end
    for _, page in ipairs(redis.call('LRANGE', pages, 0, -1)) do table.insert(records, page) end
    local life = math.max(redis.call('PTTL', journal), redis.call('PTTL', old))
    redis.call('SET', owner, ARGV[1], 'PX', life > 0 and string.format('%d', life) or 600000)
    return {'', records}";

/// Gives each key at least the milliseconds in its argument.
const RENEW: &str = "
    for i, key in ipairs(KEYS) do
        if redis.call('PTTL', key) < tonumber(ARGV[i]) then redis.call('PEXPIRE', key, ARGV[i]) end
    end";

const REGISTER: &str = "
    local hash = redis.sha1hex(ARGV[1])
    if (redis.call('HGET', KEYS[1], 'key') or hash) ~= hash then return 0 end
    redis.call('HSET', KEYS[1], 'key', hash, 'socket', ARGV[2])
    redis.call('PEXPIRE', KEYS[1], ARGV[3])
    return 1";

const RELAYS: &str = "stringphone:1:relays";
const SCRUBBED: &str = "stringphone:1:scrubbed";

fn key(kind: &str, name: impl std::fmt::Display) -> String {
    format!("stringphone:1:{kind}:{name}")
}

/// A room's records, its records of format 1, its owner and its pages.
fn keys_of(room: RoomCode) -> [String; 4] {
    [
        format!("stringphone:2:room:{room}"),
        key("room", room),
        key("owner", room),
        format!("stringphone:3:pages:{room}"),
    ]
}

pub struct Redis {
    client: Client,
    connection: Option<Connection>,
    own: SocketAddr,
    /// The epoch is empty between leases.
    epoch: String,
    expiry_ms: i64,
    accepts_loss: bool,
}

impl Redis {
    pub fn open(url: &str, own: SocketAddr, expiry: Duration, accepts_loss: bool) -> Result<Self> {
        ensure!(
            !own.ip().is_unspecified(),
            "other relays cannot reach {own}. Give this one's address with --advertise IP:PORT"
        );
        let client = Client::open(url).context("cannot read the Redis URL")?;
        let mut store = Self {
            client,
            connection: None,
            own,
            epoch: String::new(),
            expiry_ms: expiry.as_millis() as i64,
            accepts_loss,
        };
        store.renew_lease()?;
        Ok(store)
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut Connection) -> RedisResult<T>) -> Result<T> {
        let mut connection = self.connection.take().map_or_else(|| self.connect(), Ok)?;
        // After an error the connection may owe an answer, so it is not used again.
        let answer = work(&mut connection)?;
        self.connection = Some(connection);
        Ok(answer)
    }

    /// Runs a script that checks the lease, and fails with [`LeaseExpired`] if the check does.
    fn run_as_owner<T: FromRedisValue>(
        &mut self,
        script: &str,
        keys: &[String],
        arguments: impl ToRedisArgs,
    ) -> Result<T> {
        let script = Script::new(script);
        let mut call = script.key(key("lease", &self.epoch));
        call.key(keys).arg((&self.epoch, self.expiry_ms)).arg(arguments);
        self.run(|redis| call.invoke::<Option<T>>(redis))?.ok_or_else(|| self.lose_lease())
    }

    /// If only one room was lost, the lease still stands, and would keep other relays from the rest.
    fn lose_lease(&mut self) -> anyhow::Error {
        let _ = self.release();
        self.epoch.clear();
        anyhow!(LeaseExpired)
    }

    /// The epoch is empty if the room has no owner.
    fn owner(&mut self, room: RoomCode) -> Result<String> {
        Ok(self
            .run(|redis| redis.get::<_, Option<String>>(key("owner", room)))?
            .unwrap_or_default())
    }

    /// The settings are checked on each connection, since Redis may have restarted with others.
    fn connect(&self) -> Result<Connection> {
        let mut connection = (self.client.get_connection_with_timeout(TIMEOUT))
            .context("cannot reach Redis. Check that it runs, and the URL in --store")?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        connection.set_write_timeout(Some(TIMEOUT))?;
        if !self.accepts_loss {
            redis_settings::check(&mut connection)?;
        }
        Ok(connection)
    }
}

impl Store for Redis {
    fn append(&mut self, records: &[Record]) -> Result<()> {
        let keys: Vec<_> = records.iter().flat_map(|record| keys_of(record.room)).collect();
        let fields = |record: &Record| {
            let kind = match record.is_checkpoint() {
                true if record.keeps_pages() => "keeps pages",
                true => "checkpoint",
                false => "",
            };
            (format!("{} {}", record.number, record.text()), kind)
        };
        self.run_as_owner::<u8>(APPEND, &keys, records.iter().map(fields).collect::<Vec<_>>())
            .map(drop)
    }

    fn load(&mut self, room: RoomCode) -> Result<Loaded> {
        let epoch = self.owner(room)?;
        let keys = [&keys_of(room)[..], &[key("lease", &epoch)]].concat();
        let (owner, entries): (String, Vec<Vec<u8>>) = self.run_as_owner(LOAD, &keys, epoch)?;
        let read = |entry: &Vec<u8>| {
            let (number, text) = str::from_utf8(entry).ok()?.split_once(' ')?;
            Record::from_text(room, number.parse().ok()?, text).ok()
        };
        Ok(match owner.parse() {
            Ok(owner) => Loaded::Elsewhere(Some(owner)),
            Err(_) if owner == "changed" => self.load(room)?,
            Err(_) => {
                entries.iter().map(read).collect::<Option<_>>().map_or(Loaded::Damaged, in_order)
            }
        })
    }

    fn renew_rooms(&mut self, rooms: &[(RoomCode, Duration)]) -> Result<()> {
        let script = Script::new(RENEW);
        let mut call = script.prepare_invoke();
        for (room, time) in rooms {
            keys_of(*room)
                .into_iter()
                .for_each(|key| _ = call.key(key).arg(self.expiry_ms + time.as_millis() as i64));
        }
        self.run(|redis| call.invoke(redis))
    }

    /// Redis expires rooms by itself. Whichever relay sweeps first in each hour has it rewrite its log.
    fn sweep(&mut self, _: &Sweep) -> Result<bool> {
        let mut claim = redis::cmd("SET");
        claim.arg((SCRUBBED, "", "NX", "EX", SCRUB_EVERY.as_secs()));
        if self.run(|redis| claim.query::<Option<String>>(redis))?.is_some() {
            self.scrub();
        }
        Ok(false)
    }

    fn scrub(&mut self) {
        let rewritten = self.run(|redis| {
            let state: String = redis::cmd("INFO").arg("persistence").query(redis)?;
            // A rewrite that is under way began before the deletion.
            if state.contains("aof_rewrite_in_progress:1") {
                redis.del(SCRUBBED)
            } else if state.contains("aof_enabled:1") {
                redis::cmd("BGREWRITEAOF").exec(redis)
            } else {
                Ok(())
            }
        });
        if let Err(error) = rewritten {
            tracing::warn!(
                "Redis does not rewrite its log, so that still holds erased rooms: {error:#}"
            );
        }
    }

    fn shared(&mut self) -> Option<&mut dyn SharedStore> {
        Some(self)
    }
}

impl SharedStore for Redis {
    fn renew_lease(&mut self) -> Result<Vec<IpAddr>> {
        let (lease_ms, own) = (LEASE.as_millis() as u64, self.own.to_string());
        if self.epoch.is_empty() {
            // An epoch is Redis's time in microseconds, so it does not come again even if Redis loses its data.
            self.epoch = self.run(|redis| {
                let (seconds, micros): (u64, u64) = redis::cmd("TIME").query(redis)?;
                let epoch = format!("{seconds}{micros:06}");
                redis.pset_ex(key("lease", &epoch), own, lease_ms).map(|()| epoch)
            })?;
        }
        let (lease, epoch) = (key("lease", &self.epoch), self.epoch.clone());
        let (has_lease, epochs): (bool, Vec<String>) = self.run(|redis| {
            let mut steps = redis::pipe();
            steps.pexpire(lease, lease_ms as i64).sadd(RELAYS, epoch).ignore();
            steps.smembers(RELAYS).query(redis)
        })?;
        if !has_lease {
            return Err(self.lose_lease());
        }
        let mut leases = redis::pipe();
        epochs.iter().for_each(|epoch| _ = leases.get(key("lease", epoch)));
        let addresses: Vec<Option<String>> = self.run(|redis| leases.query(redis))?;
        let dead = epochs.iter().zip(&addresses).filter(|(_, address)| address.is_none());
        let dead: Vec<_> = dead.map(|(epoch, _)| epoch).collect();
        if !dead.is_empty() {
            self.run(|redis| redis.srem::<_, _, ()>(RELAYS, dead))?;
        }
        let machine = |address: &String| Some(address.parse::<SocketAddr>().ok()?.ip());
        Ok(addresses.iter().flatten().filter_map(machine).collect())
    }

    fn release(&mut self) -> Result<()> {
        let lease = key("lease", &self.epoch);
        self.run(|redis| redis.del(lease))
    }

    fn locate(&mut self, room: RoomCode) -> Result<Option<SocketAddr>> {
        let address: Option<String> = if room.is_on_device() {
            self.run(|redis| redis.hget(key("device", room), "socket"))?
        } else {
            let lease = key("lease", self.owner(room)?);
            self.run(|redis| redis.get(lease))?
        };
        Ok(address.and_then(|address| address.parse().ok()))
    }

    fn register(&mut self, room: RoomCode, secret: &Token, socket: SocketAddr) -> Result<bool> {
        let arguments = (secret.as_str(), socket.to_string(), self.expiry_ms);
        self.run(|redis| {
            Script::new(REGISTER).key(key("device", room)).arg(arguments).invoke(redis)
        })
    }
}
