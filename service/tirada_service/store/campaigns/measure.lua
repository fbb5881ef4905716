-- The bytes that a campaign's records and history take, those that its receipts take, and its last event's id.
-- Commits keep a count. A restore or an import leaves none, and Redis is then asked what it holds.

local function measure(prefix)
  local stamps = prefix .. 'stamps'
  local kept = redis.call('HMGET', stamps, 'bytes', 'history')
  local bytes, last = kept[1], kept[2] or '0'
  if not bytes then
    bytes = 0
    for _, name in ipairs({ 'records', 'history' }) do
      bytes = bytes + (redis.call('MEMORY', 'USAGE', prefix .. name, 'SAMPLES', '0') or 0)
    end
    if bytes > 0 then
      redis.call('HSET', stamps, 'bytes', string.format('%.0f', bytes))
    end
  end

  local expiring, now, passing = redis.call('HGETALL', prefix .. 'expiring'), tonumber(redis.call('TIME')[1]), 0
  for place = 1, #expiring, 2 do
    if tonumber(expiring[place]) > now then
      passing = passing + expiring[place + 1]
    else
      redis.call('HDEL', prefix .. 'expiring', expiring[place])
    end
  end
  return tonumber(bytes), passing, last
end
