#!lua flags=no-writes
-- The next entries of a campaign's history, for a pass that must look at them all. It takes a third of the time that
-- history.lua does, since it filters nothing and reads no marks.
-- Given: the campaign's `prefix`; the `low` and `high` that ids lie between; and the `bytes` of JSON to stop after.

local AT_A_TIME = 16 -- An entry's size is known only once it has been copied here.
local found, low, room = {}, given.low, given.bytes
repeat
  local some = redis.call('ZRANGE', given.prefix .. 'history', '(' .. low, '(' .. given.high, 'BYSCORE', 'LIMIT', 0, AT_A_TIME)
  for _, entry in ipairs(some) do
    found[#found + 1], room = entry, room - struct.unpack('>I4', entry, 9)
    if room < 0 then
      return found
    end
  end
  low = some[1] and string.format('%.0f', (struct.unpack('>d', some[#some])))
until not low
return found
