#!lua flags=no-writes
-- Reads, at one instant, how a campaign's records differ from a copy of them.
-- Given: the campaign's `prefix`, and the stamp of each record in the copy, by name, as `held`.
-- Returns the last event's id, the millisecond, the names that are gone, and
-- the name and body of each that is new or has changed.

local held, last, gone, changed = given.held, '0', {}, {}
local stamps = redis.call('HGETALL', given.prefix .. 'stamps')
for i = 1, #stamps, 2 do
  local name, stamp = stamps[i], stamps[i + 1]
  if name == 'history' then
    last = stamp
  elseif held[name] ~= stamp then
    local body = redis.call('HGET', given.prefix .. 'records', name)
    changed[#changed + 1] = body and { name, body } or nil
  end
  held[name] = nil
end
for name in pairs(held) do
  gone[#gone + 1] = name
end
local time = redis.call('TIME')
return { last, time[1] * 1000 + math.floor(time[2] / 1000), gone, changed }
