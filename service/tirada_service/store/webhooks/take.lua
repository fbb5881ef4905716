#!lua
-- Renews a sender's leases, and leases it the webhooks that are due. A lease only puts off the time when one is due.
-- Given: the key of the `due` ones; the format of each one's `state` key; the `sender`, the names that it has `held`
-- and its `room` for more; and `lease_milliseconds`. Returns the name and the cursor of each that it took.

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local lapses = string.format('%.0f', now + given.lease_milliseconds)

local function state_of(name)
  return string.format(given.state, string.match(name, '(%x+):(%x+)'))
end

for _, name in ipairs(given.held) do
  if redis.call('HGET', state_of(name), 'sender') == given.sender then
    redis.call('ZADD', given.due, 'XX', lapses, name)
  end
end

local taken = {}
for _, name in ipairs(redis.call('ZRANGE', given.due, 0, string.format('%.0f', now), 'BYSCORE', 'LIMIT', 0, given.room)) do
  local state = state_of(name)
  if redis.call('HEXISTS', state, 'active') == 1 then
    redis.call('SREM', string.gsub(state, 'webhook:%x+$', '') .. 'webhooks:idle', name)
    redis.call('HSET', state, 'sender', given.sender)
    redis.call('ZADD', given.due, lapses, name)
    taken[#taken + 1] = { name, redis.call('HGET', state, 'cursor') }
  else -- It was turned off while it was idle, or its campaign has been deleted or replaced.
    redis.call('ZREM', given.due, name)
  end
end
return taken
