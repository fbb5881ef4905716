-- Adds an event to a history. `id` is above all the others, and entries.py makes the `body` and names the `indexes`.
-- An index is the ids of its events, as doubles, end to end: a sorted set would take twelve times the memory.

local function append(prefix, id, body, indexes)
  local history, packed = prefix .. 'history', struct.pack('>d', tonumber(id))
  redis.call('ZADD', history, id, packed .. body)
  for _, index in ipairs(indexes) do
    if string.sub(index, 1, 1) ~= '#' then
      redis.call('APPEND', history .. ':' .. index, packed)
    elseif redis.call('HSETNX', history .. ':lookups', index, packed) == 0 then
      redis.call('HSET', history .. ':lookups', index, redis.call('HGET', history .. ':lookups', index) .. packed)
    end
  end
end
