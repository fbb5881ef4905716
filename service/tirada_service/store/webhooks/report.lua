#!lua
-- Records what a sender did with a webhook, if that is still the sender's. deliveries.py says what it is given.

local state, name = given.state, given.name
if redis.call('HGET', state, 'sender') ~= given.sender then
  return 0
end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local LONGEST_BACKOFF = 600000

local function whole(number)
  return string.format('%.0f', number)
end

local function release(wait)
  redis.call('HDEL', state, 'sender')
  redis.call('ZADD', given.due, 'XX', whole(now + wait), name)
end

if given.error then
  redis.call('HSET', state, 'error', given.error, 'error_at', whole(now))
end

if given.outcome == 'advance' then
  redis.call('HSET', state, 'cursor', given.cursor)
  redis.call('HDEL', state, 'failures', 'failing_since')
  if given.delivered then
    redis.call('HSET', state, 'delivered', whole(now))
    redis.call('HDEL', state, 'error', 'error_at')
  end
elseif given.outcome == 'retry' then
  redis.call('HSETNX', state, 'failing_since', whole(now))
  release(math.max(given.at_least, math.min(500 * 2 ^ redis.call('HINCRBY', state, 'failures', 1), LONGEST_BACKOFF)))
  if now - redis.call('HGET', state, 'failing_since') >= given.patience then
    redis.call('HDEL', state, 'active')
    redis.call('ZREM', given.due, name)
  end
elseif given.outcome == 'pause' then
  release(given.at_least)
elseif redis.call('HGET', state, 'cursor') ~= (redis.call('HGET', given.prefix .. 'stamps', 'history') or '0') then
  release(0)
else
  redis.call('HDEL', state, 'sender')
  redis.call('ZREM', given.due, name)
  redis.call('SADD', given.prefix .. 'webhooks:idle', name)
end
return 1
