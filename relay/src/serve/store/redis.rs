//! The store for several relays, in Redis or Valkey.
//!
//! A relay holds a lease, numbered by an epoch, and a room names the epoch of its owner. When a
//! lease runs out all its rooms are free, and the first relay to load one owns it.
//!
//! | Key, after `stringphone:` | Holds |
//! | --- | --- |
//! | `1:lease:EPOCH` | a relay's address, for as long as it renews it |
//! | `1:relays` | the epochs that may have a lease |
//! | `1:owner:CODE` | an epoch |
//! | `1:device:CODE` | the `key` and the `socket` of a room that a browser hosts |
//! | `2:room:CODE` | a list of records from the last checkpoint on, each after its number and a space |
//! | `1:room:CODE` | a list of all records in format 1, until the room's first checkpoint |

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use redis::{Client, Connection, FromRedisValue, Script, ToRedisArgs};
use stringphone_shared::room::{Record, RoomCode, Token};

use super::backend::{LeaseExpired, Loaded, SharedStore, Store};

const LEASE: Duration = Duration::from_secs(4);
/// How long Redis gets to accept a connection, and to give each answer.
const TIMEOUT: Duration = Duration::from_secs(2);

/// Every script starts with this. Its own arguments follow these three.
const PRELUDE: &str = "
    local epoch, lease_ms, expiry_ms = ARGV[1], ARGV[2], ARGV[3]
    local function key(kind, name) return 'stringphone:1:' .. kind .. (name and ':' .. name or '') end
    local function address(of) return of and redis.call('GET', key('lease', of)) end
    local function owner(room) return redis.call('GET', key('owner', room)) end
    local function journal(room) return 'stringphone:2:room:' .. room end
    local function keep(room)
        redis.call('PEXPIRE', journal(room), expiry_ms)
        redis.call('PEXPIRE', key('owner', room), expiry_ms)
        redis.call('PEXPIRE', key('room', room), expiry_ms)
    end
";

/// An epoch is Redis's time in microseconds, so it does not come again even if Redis loses its data.
const TAKE_LEASE: &str = "
    local time = redis.call('TIME')
    local new = time[1] .. string.format('%06d', time[2])
    redis.call('SET', key('lease', new), ARGV[4], 'PX', lease_ms)
    redis.call('SADD', key('relays'), new)
    return new";

const RENEW: &str = "
    if redis.call('PEXPIRE', key('lease', epoch), lease_ms) == 0 then return false end
    local live = {}
    for _, other in ipairs(redis.call('SMEMBERS', key('relays'))) do
        if address(other) then table.insert(live, address(other)) else redis.call('SREM', key('relays'), other) end
    end
    return live";

/// A record that is there already is from a try whose answer was lost. A gap means that Redis lost data.
const APPEND: &str = "
    if not address(epoch) then return false end
    local stored, offered = {}, {}
    for i = 4, #ARGV, 3 do
        local room, number = ARGV[i], tonumber(ARGV[i + 1]:match('%d+'))
        if not stored[room] then
            local last = redis.call('LINDEX', journal(room), -1)
            stored[room] = last and tonumber(last:match('%d+')) or redis.call('LLEN', key('room', room))
        end
        if owner(room) ~= epoch or number > math.max(stored[room], offered[room] or 0) + 1 then return false end
        offered[room] = number
    end
    for i = 4, #ARGV, 3 do
        local room, entry, is_checkpoint = ARGV[i], ARGV[i + 1], ARGV[i + 2] == '1'
        if tonumber(entry:match('%d+')) > stored[room] then
            if is_checkpoint then redis.call('DEL', journal(room), key('room', room)) end
            redis.call('RPUSH', journal(room), entry)
            if is_checkpoint then keep(room) end
        end
    end
    return 1";

/// Gives another owner's address, or else an empty one and the records.
const LOAD: &str = "
    local room = ARGV[4]
    if not address(epoch) then return false end
    local other = address(owner(room))
    -- The same address with another epoch is this relay before it restarted.
    if other and other ~= address(epoch) then return {other, {}} end
    local records = redis.call('LRANGE', journal(room), 0, -1)
    for number, text in ipairs(redis.call('LRANGE', key('room', room), 0, -1)) do
        table.insert(records, number .. ' ' .. text)
    end
    redis.call('SET', key('owner', room), epoch, 'PX', 600000)
    if #records > 0 then keep(room) end
    return {'', records}";

const SWEEP: &str = "for i = 4, #ARGV do keep(ARGV[i]) end";
const RELEASE: &str = "redis.call('DEL', key('lease', epoch))";
const LOCATE: &str =
    "return redis.call('HGET', key('device', ARGV[4]), 'socket') or address(owner(ARGV[4]))";

const REGISTER: &str = "
    local device, hash = key('device', ARGV[4]), redis.sha1hex(ARGV[5])
    if (redis.call('HGET', device, 'key') or hash) ~= hash then return 0 end
    redis.call('HSET', device, 'key', hash, 'socket', ARGV[6])
    redis.call('PEXPIRE', device, expiry_ms)
    return 1";

pub struct Redis {
    client: Client,
    connection: Option<Connection>,
    own: SocketAddr,
    /// The epoch is empty between leases.
    epoch: String,
    expiry: Duration,
}

impl Redis {
    pub fn open(url: &str, own: SocketAddr, expiry: Duration) -> Result<Self> {
        ensure!(
            !own.ip().is_unspecified(),
            "other relays cannot reach {own}. Give this one's address with --advertise IP:PORT"
        );
        let client = Client::open(url).context("cannot read the Redis URL")?;
        let mut store = Self { client, connection: None, own, epoch: String::new(), expiry };
        store.renew().context("cannot use Redis. Check that it runs, and the URL in --store")?;
        Ok(store)
    }

    fn run<T: FromRedisValue>(&mut self, script: &str, arguments: impl ToRedisArgs) -> Result<T> {
        let mut connection = self.connection.take().map_or_else(|| self.connect(), Ok)?;
        let (lease, expiry) = (LEASE.as_millis() as u64, self.expiry.as_millis() as u64);
        // After an error the connection may owe an answer, so it is not used again.
        let answer = Script::new(&[PRELUDE, script].concat())
            .arg((&self.epoch, lease, expiry))
            .arg(arguments)
            .invoke(&mut connection)?;
        self.connection = Some(connection);
        Ok(answer)
    }

    /// Runs a script that checks the epoch, and fails with [`LeaseExpired`] if the check does.
    fn run_as_owner<T: FromRedisValue>(
        &mut self,
        script: &str,
        arguments: impl ToRedisArgs,
    ) -> Result<T> {
        let answer: Option<T> = self.run(script, arguments)?;
        answer.ok_or_else(|| {
            // If only one room was lost, the lease still stands, and would keep other relays from the rest.
            let _ = self.release();
            self.epoch.clear();
            anyhow!(LeaseExpired)
        })
    }

    fn connect(&self) -> Result<Connection> {
        let connection = self.client.get_connection_with_timeout(TIMEOUT)?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        connection.set_write_timeout(Some(TIMEOUT))?;
        Ok(connection)
    }
}

const NOTHING: &[&str] = &[];

impl Store for Redis {
    fn append(&mut self, records: &[Record]) -> Result<()> {
        let fields = |record: &Record| {
            let entry = format!("{} {}", record.number, record.text());
            (record.room.to_string(), entry, record.is_checkpoint())
        };
        self.run_as_owner::<u8>(APPEND, records.iter().map(fields).collect::<Vec<_>>()).map(drop)
    }

    fn load(&mut self, room: RoomCode) -> Result<Loaded> {
        let (owner, entries): (String, Vec<Vec<u8>>) = self.run_as_owner(LOAD, room.to_string())?;
        let read = |entry: &Vec<u8>| {
            let (number, text) = str::from_utf8(entry).ok()?.split_once(' ')?;
            Record::from_text(room, number.parse().ok()?, text).ok()
        };
        Ok(match owner.parse() {
            Ok(owner) => Loaded::Elsewhere(owner),
            Err(_) => entries
                .iter()
                .map(read)
                .collect::<Option<_>>()
                .map_or(Loaded::Damaged, Loaded::Records),
        })
    }

    /// Redis expires the rest by itself.
    fn sweep(&mut self, in_use: &[RoomCode], _oldest: SystemTime) -> Result<()> {
        self.run(SWEEP, in_use.iter().map(RoomCode::to_string).collect::<Vec<_>>())
    }

    fn shared(&mut self) -> Option<&mut dyn SharedStore> {
        Some(self)
    }
}

impl SharedStore for Redis {
    fn renew(&mut self) -> Result<Vec<IpAddr>> {
        if self.epoch.is_empty() {
            self.epoch = self.run(TAKE_LEASE, self.own.to_string())?;
        }
        let relays: Vec<String> = self.run_as_owner(RENEW, NOTHING)?;
        Ok(relays.iter().filter_map(|relay| Some(relay.parse::<SocketAddr>().ok()?.ip())).collect())
    }

    fn release(&mut self) -> Result<()> {
        self.run(RELEASE, NOTHING)
    }

    fn locate(&mut self, room: RoomCode) -> Result<Option<SocketAddr>> {
        Ok(self
            .run::<Option<String>>(LOCATE, room.to_string())?
            .and_then(|address| address.parse().ok()))
    }

    fn register(&mut self, room: RoomCode, key: &Token, socket: SocketAddr) -> Result<bool> {
        self.run(REGISTER, (room.to_string(), key.as_str(), socket.to_string()))
    }
}
