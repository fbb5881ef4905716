#!lua
-- Makes every write to a campaign: all of it or none of it, and once.
-- Redis does not roll a script back, so all checks come before the first write. The line above has a
-- full server refuse the script before it starts.
-- commits.py says what it is given.

local prefix, stamp, writes = given.prefix, given.stamp, given.writes
local records, stamps, receipt = prefix .. 'records', prefix .. 'stamps', prefix .. 'receipt:' .. given.receipt

-- The keys of a record's body and stamp. As keys.py says, one whose name starts with "@" is no campaign's.
local function keys_of(name)
  if string.byte(name) == 64 then
    return 'tirada:c:shared:records', 'tirada:c:shared:stamps'
  end
  return records, stamps
end

-- Was it done before? By this very attempt, if a lost connection sent it twice.
local earlier = redis.call('GET', receipt)
if earlier then
  local its_stamp, its_fingerprint, its_outcome = string.match(earlier, '^(%S*) (%S*) (.*)$')
  return { its_stamp == stamp and 'done' or 'replay', its_outcome, its_fingerprint }
end

-- Is all that the action read still so?
local stale = { 'clash' }
for name, seen in pairs(given.read) do
  if (redis.call('HGET', select(2, keys_of(name)), name) or '') ~= seen then
    stale[#stale + 1] = name
  end
end
if #stale > 1 then
  return stale
end

-- A refusal only asks whether it was judged on the truth.
if not writes then
  return { 'done', '', '' }
end

-- Is the campaign full? What this commit would add is left out, since that may depend on its dice.
local lasting, passing, last = measure(prefix)
local seconds, most = given.receipt_seconds, writes.most_bytes
if most and writes.needs_room and lasting + passing >= most then
  return { 'over_quota' }
end

-- What a full campaign still allows leaves receipts too. Past a margin, only the end of someone's access may have
-- a key, and that is not kept for long.
if most and seconds > writes.brief_seconds and lasting + passing >= math.max(most, lasting) + writes.margin then
  if not writes.urgent then
    return { 'over_quota' }
  end
  seconds = writes.brief_seconds
end

-- Is there room? A set counts its members, and a hash adds up its values.
for place, quota in ipairs(writes.quotas) do
  local used = 0
  for _, key in ipairs(quota.keys) do
    local kind = redis.call('TYPE', key).ok
    if kind == 'hash' then
      for _, amount in ipairs(redis.call('HVALS', key)) do
        used = used + amount
      end
    else
      used = used + redis.call(kind == 'set' and 'SCARD' or 'ZCARD', key)
    end
  end
  if used + quota.adding > quota.limit then
    return { 'full', place, used }
  end
end

-- Before the writes, so that a user with no right to the channel commits nothing. Listeners hear it only after them.
redis.call('PUBLISH', given.channel, given.campaign)

for name, body in pairs(writes.records) do
  local records, stamps = keys_of(name)
  redis.call('HSET', records, name, body)
  redis.call('HSET', stamps, name, stamp)
end
for _, name in ipairs(writes.deletions) do
  local records, stamps = keys_of(name)
  redis.call('HDEL', records, name)
  redis.call('HDEL', stamps, name)
end

local event, outcome = writes.event, writes.outcome
if event then
  local time = redis.call('TIME')
  local now = time[1] * 1000000 + time[2]
  -- While the clock is behind the last id, steps of one would show the gaps that secret events leave.
  local id = string.format('%.0f', now > tonumber(last) and now or last + 1 + time[2] % 1000)
  if last - now > 1000000 then -- The clock has been set back, so the id no longer tells the time.
    event.body = string.sub(event.body, 1, -2) .. string.format(',"microsecond":%.0f}', now)
  end
  append(prefix, id, event.body, event.indexes)
  redis.call('HSET', stamps, 'history', id)
  for _, webhook in ipairs(redis.call('SPOP', prefix .. 'webhooks:idle', 1000)) do
    redis.call('ZADD', writes.webhooks_due, time[1] .. '000', webhook)
  end
  outcome = outcome .. id
end
lasting = lasting + writes.growth
redis.call('HSET', stamps, 'bytes', string.format('%.0f', lasting), 'commit', stamp)

for _, command in ipairs(writes.commands) do
  redis.call(unpack(command))
end

local kept = stamp .. ' ' .. given.fingerprint .. ' ' .. outcome
redis.call('SET', receipt, kept, 'EX', seconds)
-- Receipts are counted by the minute or the hour in which they expire, so that there are few sums to add up.
local bytes, step = writes.receipt_overhead + #receipt + #kept, math.min(seconds, 3600)
local expired_by = (math.floor((redis.call('TIME')[1] + seconds) / step) + 1) * step
redis.call('HINCRBY', prefix .. 'expiring', string.format('%.0f', expired_by), string.format('%.0f', bytes))
return { 'done', outcome, given.fingerprint, lasting + passing + bytes }
