#!lua flags=no-writes
-- Reads records at one instant.
-- Given: the campaign's `prefix`, and `records`, each a `name` with the `stamp` that the caller already holds.
-- Returns the last event's id, then a stamp and a body for each. A body that the caller holds is left out.
-- After an account's link come the name, the stamp and the body of its member, which saves a round trip.

local reply, link = { redis.call('HGET', given.prefix .. 'stamps', 'history') or '0' }, nil
local function add(name, held)
  local prefix = string.byte(name) == 64 and 'tirada:c:shared:' or given.prefix -- As keys.py says of "@".
  local stamp = redis.call('HGET', prefix .. 'stamps', name) or ''
  reply[#reply + 1] = stamp
  reply[#reply + 1] = stamp ~= held and redis.call('HGET', prefix .. 'records', name) or ''
end

for _, held in ipairs(given.records) do
  add(held.name, held.stamp)
  link = string.sub(held.name, 1, 5) == 'link:' and redis.call('HGET', given.prefix .. 'records', held.name) or link
end
if link then
  local member = 'member:' .. cjson.decode(link).member_id
  reply[#reply + 1] = member
  add(member, '')
end
return reply
